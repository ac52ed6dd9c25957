package knapsack

import "slices"

// Knapsack packs the items in the order of their value per weight.
func Knapsack(weights, values []int, capacity int) int {
	order := make([]int, len(weights))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return values[j]*weights[i] - values[i]*weights[j] })
	packed := 0
	for _, i := range order {
		if weights[i] <= capacity {
			capacity -= weights[i]
			packed += values[i]
		}
	}
	return packed
}
