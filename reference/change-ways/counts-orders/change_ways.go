package changeways

// ChangeWays tries every coin as the last one for each amount.
func ChangeWays(coins []int, total int) int {
	ways := make([]int, total+1)
	ways[0] = 1
	for amount := range ways {
		for _, coin := range coins {
			if coin <= amount {
				ways[amount] += ways[amount-coin]
			}
		}
	}
	return ways[total]
}
