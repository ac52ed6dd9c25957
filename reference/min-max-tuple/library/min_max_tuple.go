package minmaxtuple

import "slices"

// MinMax sorts the tuples and takes both ends.
func MinMax(tuples [][]int) ([]int, []int) {
	slices.SortFunc(tuples, slices.Compare)
	return tuples[0], tuples[len(tuples)-1]
}
