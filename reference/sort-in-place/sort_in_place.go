package sortinplace

import "slices"

// SortInPlace sorts a copy of each half, and merges the two back into numbers.
func SortInPlace(numbers []int) {
	if len(numbers) < 2 {
		return
	}
	middle := len(numbers) / 2
	left, right := slices.Clone(numbers[:middle]), slices.Clone(numbers[middle:])
	SortInPlace(left)
	SortInPlace(right)
	i, j := 0, 0
	for i+j < len(numbers) {
		if j == len(right) || i < len(left) && left[i] <= right[j] {
			numbers[i+j] = left[i]
			i++
		} else {
			numbers[i+j] = right[j]
			j++
		}
	}
}
