package binarysearch

import "slices"

// Search goes through the numbers from the start for each target.
func Search(numbers []int, targets []int) []int {
	var indexes []int
	for _, target := range targets {
		indexes = append(indexes, slices.Index(numbers, target))
	}
	return indexes
}
