package changeways

// ChangeWays counts the ways to pay total. Each coin can be used any number of
// times, and the order of the coins does not matter.
func ChangeWays(coins []int, total int) int {
	panic("not implemented")
}
