package sortinplace

// SortInPlace puts numbers in rising order, without a library's sort.
func SortInPlace(numbers []int) {
	panic("not implemented")
}
