package binarysearch

import "slices"

// Search leaves the halving to the standard library.
func Search(numbers []int, targets []int) []int {
	var indexes []int
	for _, target := range targets {
		i, found := slices.BinarySearch(numbers, target)
		if !found {
			i = -1
		}
		indexes = append(indexes, i)
	}
	return indexes
}
