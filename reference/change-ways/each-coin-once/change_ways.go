package changeways

// ChangeWays moves on to the next kind after taking a coin.
func ChangeWays(coins []int, total int) int {
	memo := map[[2]int]int{}
	// ways counts the ways to pay left with the coins from position i on.
	var ways func(i, left int) int
	ways = func(i, left int) int {
		if left == 0 {
			return 1
		}
		if left < 0 || i == len(coins) {
			return 0
		}
		key := [2]int{i, left}
		if _, known := memo[key]; !known {
			memo[key] = ways(i+1, left-coins[i]) + ways(i+1, left)
		}
		return memo[key]
	}
	return ways(0, total)
}
