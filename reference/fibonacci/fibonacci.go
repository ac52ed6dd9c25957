package fibonacci

// Fibonacci returns F(n). Each number needs only the two before it, so it
// walks upwards and keeps just those.
func Fibonacci(n int) int {
	current, next := 0, 1
	for range n {
		current, next = next, current+next
	}
	return current
}
