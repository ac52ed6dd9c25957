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

// before assumes that b is at least as long as a.
func before(a, b []int) bool {
	for i := range a {
		if a[i] != b[i] {
			return a[i] < b[i]
		}
	}
	return len(a) < len(b)
}
