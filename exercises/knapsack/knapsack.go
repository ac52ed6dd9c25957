package knapsack

// Knapsack returns the highest total value of items that together weigh at most
// capacity. Item i has weights[i] and values[i], and can be packed only once.
func Knapsack(weights, values []int, capacity int) int {
	panic("not implemented")
}
