package changeways

// ChangeWays finds the ways one by one.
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
		return ways(i, left-coins[i]) + ways(i+1, left)
	}
	return ways(0, total)
}
