package sortinplace

import "slices"

func SortInPlace(numbers []int) {
	slices.Sort(numbers)
}
