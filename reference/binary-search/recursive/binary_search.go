package binarysearch

// Search returns the index of each target in numbers, or -1.
func Search(numbers []int, targets []int) []int {
	indexes := make([]int, len(targets))
	for i, target := range targets {
		indexes[i] = find(numbers, target, 0)
	}
	return indexes
}

// find searches a piece of the list that starts at index offset.
func find(piece []int, target, offset int) int {
	if len(piece) == 0 {
		return -1
	}
	half := len(piece) / 2
	if piece[half] == target {
		return offset + half
	}
	if target < piece[half] {
		return find(piece[:half], target, offset)
	}
	return find(piece[half+1:], target, offset+half+1)
}
