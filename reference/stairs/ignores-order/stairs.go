package stairs

// Stairs fills the table one stride at a time, so that each mix of strides counts once.
func Stairs(height int, strides []int) int {
	ways := make([]int, height+1)
	ways[0] = 1
	for _, stride := range strides {
		for stair := range ways {
			if stride <= stair {
				ways[stair] += ways[stair-stride]
			}
		}
	}
	return ways[height]
}
