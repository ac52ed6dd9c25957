package change

// Change returns the fewest coins that add up to total, in any order, or an
// error if total cannot be paid. Each coin can be used any number of times.
func Change(coins []int, total int) ([]int, error) {
	panic("not implemented")
}
