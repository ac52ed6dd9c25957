package longestincreasing

import "slices"

// LongestIncreasing keeps the smallest number that can end a subsequence of
// each length.
func LongestIncreasing(numbers []int) int {
	var ends []int
	for _, number := range numbers {
		if at, _ := slices.BinarySearch(ends, number); at < len(ends) {
			ends[at] = number
		} else {
			ends = append(ends, number)
		}
	}
	return len(ends)
}
