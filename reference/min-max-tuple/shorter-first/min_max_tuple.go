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

// before compares lengths ahead of numbers.
func before(a, b []int) bool {
	if len(a) != len(b) {
		return len(a) < len(b)
	}
	for i := range a {
		if a[i] != b[i] {
			return a[i] < b[i]
		}
	}
	return false
}
