package gridpaths

// GridPaths counts the paths from the top left cell to the bottom right cell. A
// path moves only right or down, and never touches a wall (#).
func GridPaths(grid []string) int {
	panic("not implemented")
}
