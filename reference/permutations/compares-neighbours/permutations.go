package permutations

// Permutations compares each digit only with the one before it.
func Permutations(digits []int, length int) []int {
	var numbers []int

	// extend adds every way to put that many more digits after number.
	var extend func(number, places int)
	extend = func(number, places int) {
		if places == 0 {
			numbers = append(numbers, number)
			return
		}
		for _, digit := range digits {
			if digit != number%10 {
				extend(number*10+digit, places-1)
			}
		}
	}
	extend(0, length)
	return numbers
}
