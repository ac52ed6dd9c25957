package changeways

// ChangeWays adds one kind of coin at a time to a table of all amounts.
func ChangeWays(coins []int, total int) int {
	ways := make([]int, total+1)
	ways[0] = 1
	for _, coin := range coins {
		for amount := coin; amount <= total; amount++ {
			ways[amount] += ways[amount-coin]
		}
	}
	return ways[total]
}
