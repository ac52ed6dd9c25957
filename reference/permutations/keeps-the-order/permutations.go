package permutations

// Permutations follows each digit only with those that come after it in the list.
func Permutations(digits []int, length int) []int {
	if length == 0 {
		return []int{0}
	}
	var numbers []int
	for i, last := range digits {
		for _, start := range Permutations(digits[:i], length-1) {
			numbers = append(numbers, start*10+last)
		}
	}
	return numbers
}
