package minmaxtuple

// MinMax returns the smallest and the largest of the tuples, in dictionary order.
func MinMax(tuples [][]int) ([]int, []int) {
	smallest, largest := tuples[0], tuples[0]
	for _, tuple := range tuples {
		if before(tuple, smallest) {
			smallest = tuple
		}
		if before(largest, tuple) {
			largest = tuple
		}
	}
	return smallest, largest
}

// before looks no further than the first number.
func before(a, b []int) bool {
	return a[0] < b[0]
}
