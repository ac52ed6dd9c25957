package stairs

// Stairs takes a 0 in the memo to mean that the height is new.
func Stairs(height int, strides []int) int {
	return ways(height, strides, map[int]int{})
}

// ways returns the number of ways up the stairs that are left.
func ways(left int, strides []int, memo map[int]int) int {
	if left == 0 {
		return 1
	}
	if count := memo[left]; count != 0 {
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
