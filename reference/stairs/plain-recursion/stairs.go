package stairs

// Stairs counts the ways one at a time.
func Stairs(height int, strides []int) int {
	if height == 0 {
		return 1
	}
	count := 0
	for _, stride := range strides {
		if stride <= height {
			count += Stairs(height-stride, strides)
		}
	}
	return count
}
