package editdistance

// EditDistance counts the positions at which the strings differ.
func EditDistance(a, b string) int {
	edits := max(len(a), len(b))
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			edits--
		}
	}
	return edits
}
