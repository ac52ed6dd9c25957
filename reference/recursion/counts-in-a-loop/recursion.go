package recursion

// DigitSum adds the last digit to the sum of the others.
func DigitSum(n int) int {
	if n < 10 {
		return n
	}
	return DigitSum(n/10) + n%10
}

// Power multiplies the next lower power by base.
func Power(base int, exponent int) int {
	if exponent == 0 {
		return 1
	}
	return base * Power(base, exponent-1)
}

// Reverse puts the first letter behind the reverse of the others.
func Reverse(text string) string {
	if text == "" {
		return ""
	}
	return Reverse(text[1:]) + text[:1]
}

// Count goes through the numbers.
func Count(numbers []int, target int) int {
	count := 0
	for _, number := range numbers {
		if number == target {
			count++
		}
	}
	return count
}
