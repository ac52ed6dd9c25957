package stairs

// Stairs adds up the ways after each first stride, and works out each height only once.
func Stairs(height int, strides []int) int {
	return ways(height, strides, map[int]int{})
}

// ways returns the number of ways up the stairs that are left.
func ways(left int, strides []int, memo map[int]int) int {
	if left == 0 {
		return 1
	}
	if count, known := memo[left]; known {
		return count
	}
	count := 0
	for _, stride := range strides {
		if stride <= left {
			count += ways(left-stride, strides, memo)
		}
	}
	memo[left] = count
	return count
}
