package changeways

var memo = map[[2]int]int{}

// ChangeWays uses one memo for every list of coins.
func ChangeWays(coins []int, total int) int {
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
			memo[key] = ways(i, left-coins[i]) + ways(i+1, left)
		}
		return memo[key]
	}
	return ways(0, total)
}
