package minmaxtuple

// MinMax returns the smallest and the largest of the tuples, in dictionary order.
func MinMax(tuples [][]int) ([]int, []int) {
	panic("not implemented")
}
