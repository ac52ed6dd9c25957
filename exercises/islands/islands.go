package islands

// Islands returns how many islands grid has. 1 is land and 0 is water, and
// land is joined up, down, left and right.
func Islands(grid [][]int) int {
	panic("not implemented")
}
