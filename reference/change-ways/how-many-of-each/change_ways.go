package changeways

// ChangeWays tries every number of each coin, with a memo.
func ChangeWays(coins []int, total int) int {
	memo := map[[2]int]int{{len(coins), 0}: 1}
	var ways func(i, left int) int
	ways = func(i, left int) int {
		count, known := memo[[2]int{i, left}]
		if known || i == len(coins) {
			return count
		}
		for paid := 0; paid <= left; paid += coins[i] {
			count += ways(i+1, left-paid)
		}
		memo[[2]int{i, left}] = count
		return count
	}
	return ways(0, total)
}
