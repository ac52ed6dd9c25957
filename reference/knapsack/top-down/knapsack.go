package knapsack

// Knapsack recurses, with a memo on the item and the room.
func Knapsack(weights, values []int, capacity int) int {
	memo := map[[2]int]int{}
	var best func(i, room int) int
	best = func(i, room int) int {
		if i == len(weights) {
			return 0
		}
		if value, known := memo[[2]int{i, room}]; known {
			return value
		}
		value := best(i+1, room)
		if weights[i] <= room {
			value = max(value, values[i]+best(i+1, room-weights[i]))
		}
		memo[[2]int{i, room}] = value
		return value
	}
	return best(0, capacity)
}
