package knapsack

// Knapsack tries every choice of items.
func Knapsack(weights, values []int, capacity int) int {
	var best func(i, room int) int
	best = func(i, room int) int {
		if i == len(weights) {
			return 0
		}
		value := best(i+1, room)
		if weights[i] <= room {
			value = max(value, values[i]+best(i+1, room-weights[i]))
		}
		return value
	}
	return best(0, capacity)
}
