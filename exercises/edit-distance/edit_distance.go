package editdistance

// EditDistance returns the fewest edits that turn a into b. An edit inserts,
// deletes or replaces one letter.
func EditDistance(a, b string) int {
	panic("not implemented")
}
