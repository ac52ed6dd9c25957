package knapsack

// Knapsack packs an item only if room is left over.
func Knapsack(weights, values []int, capacity int) int {
	// best[i][room] is the highest value that the first i items give with that much room.
	best := make([][]int, len(weights)+1)
	for i := range best {
		best[i] = make([]int, capacity+1)
	}
	for i, weight := range weights {
		for room := range capacity + 1 {
			best[i+1][room] = best[i][room]
			if weight < room {
				best[i+1][room] = max(best[i][room], values[i]+best[i][room-weight])
			}
		}
	}
	return best[len(weights)][capacity]
}
