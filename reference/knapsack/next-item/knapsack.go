package knapsack

// Knapsack tries each later item as the next one to pack, with a memo.
func Knapsack(weights, values []int, capacity int) int {
	memo := map[[2]int]int{}
	var best func(start, room int) int
	best = func(start, room int) int {
		value, known := memo[[2]int{start, room}]
		if known {
			return value
		}
		for i := start; i < len(weights); i++ {
			if weights[i] <= room {
				value = max(value, values[i]+best(i+1, room-weights[i]))
			}
		}
		memo[[2]int{start, room}] = value
		return value
	}
	return best(0, capacity)
}
