package stairs

// Stairs fills a table of the ways to reach each stair, from the bottom.
func Stairs(height int, strides []int) int {
	ways := make([]int, height+1)
	ways[0] = 1
	for stair := range ways {
		for _, stride := range strides {
			if stride <= stair {
				ways[stair] += ways[stair-stride]
			}
		}
	}
	return ways[height]
}
