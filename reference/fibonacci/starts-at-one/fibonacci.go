package fibonacci

// Fibonacci starts the sequence with 1, 1 instead of 0, 1.
func Fibonacci(n int) int {
	current, next := 1, 1
	for range n {
		current, next = next, current+next
	}
	return current
}
