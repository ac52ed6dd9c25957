package binarysearch

// Search returns the index of each target in numbers, or -1.
func Search(numbers []int, targets []int) []int {
	indexes := make([]int, len(targets))
	for i, target := range targets {
		indexes[i] = find(numbers, target)
	}
	return indexes
}

// find includes an index that the list does not have.
func find(numbers []int, target int) int {
	low, high := 0, len(numbers)
	for low <= high {
		middle := (low + high) / 2
		switch {
		case numbers[middle] < target:
			low = middle + 1
		case numbers[middle] > target:
			high = middle - 1
		default:
			return middle
		}
	}
	return -1
}
