package fibonacci

// Fibonacci follows the definition and remembers nothing.
func Fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return Fibonacci(n-1) + Fibonacci(n-2)
}
