package permutations

// Permutations makes all the numbers one digit longer in each round.
func Permutations(digits []int, length int) []int {
	numbers := []int{0}
	for range length {
		var longer []int
		for _, digit := range digits {
			for _, number := range numbers {
				if !hasDigit(number, digit) {
					longer = append(longer, number*10+digit)
				}
			}
		}
		numbers = longer
	}
	return numbers
}

func hasDigit(number, digit int) bool {
	return number > 0 && (number%10 == digit || hasDigit(number/10, digit))
}
