package subsetsum

import "slices"

// SubsetSum picks the largest number that fits, again and again.
func SubsetSum(numbers []int, target int) bool {
	slices.Sort(numbers)
	for _, number := range slices.Backward(numbers) {
		if number <= target {
			target -= number
		}
	}
	return target == 0
}
