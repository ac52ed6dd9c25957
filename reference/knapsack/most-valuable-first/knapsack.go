package knapsack

import "slices"

// Knapsack packs the most valuable item that fits, again and again.
func Knapsack(weights, values []int, capacity int) int {
	order := make([]int, len(weights))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return values[j] - values[i] })
	packed := 0
	for _, i := range order {
		if weights[i] <= capacity {
			capacity -= weights[i]
			packed += values[i]
		}
	}
	return packed
}
