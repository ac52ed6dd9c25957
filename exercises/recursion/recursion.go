package recursion

// DigitSum returns the sum of the decimal digits of n.
func DigitSum(n int) int {
	panic("not implemented")
}

// Power returns base multiplied by itself exponent times.
func Power(base int, exponent int) int {
	panic("not implemented")
}

// Reverse returns text from its last letter to its first.
func Reverse(text string) string {
	panic("not implemented")
}

// Count returns how many of the numbers are equal to target.
func Count(numbers []int, target int) int {
	panic("not implemented")
}
