package fibonacci

// Fibonacci returns F(n), where F(0) is 0, F(1) is 1, and each later number
// is the sum of the two before it.
func Fibonacci(n int) int {
	panic("not implemented")
}
