package binarysearch

// Search returns the index of each target in numbers, or -1 for a target that
// is not there. The numbers are in rising order.
func Search(numbers []int, targets []int) []int {
	panic("not implemented")
}
