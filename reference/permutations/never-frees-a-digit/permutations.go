package permutations

// Permutations marks digits as used and never unmarks them.
func Permutations(digits []int, length int) []int {
	var numbers []int
	var used [10]bool

	// extend adds every way to put that many more digits after number.
	var extend func(number, places int)
	extend = func(number, places int) {
		if places == 0 {
			numbers = append(numbers, number)
			return
		}
		for _, digit := range digits {
			if !used[digit] {
				used[digit] = true
				extend(number*10+digit, places-1)
			}
		}
	}
	extend(0, length)
	return numbers
}
