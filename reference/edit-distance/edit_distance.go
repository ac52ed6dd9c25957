package editdistance

// EditDistance returns the fewest edits that turn a into b, solving shorter
// beginnings first.
func EditDistance(a, b string) int {
	// edits[i][j] is the fewest edits that turn a[:i] into b[:j].
	edits := make([][]int, len(a)+1)
	for i := range edits {
		edits[i] = make([]int, len(b)+1)
		for j := range edits[i] {
			switch {
			case i == 0 || j == 0:
				edits[i][j] = i + j // insert or delete every letter
			case a[i-1] == b[j-1]:
				edits[i][j] = edits[i-1][j-1]
			default: // delete, insert or replace
				edits[i][j] = 1 + min(edits[i-1][j], edits[i][j-1], edits[i-1][j-1])
			}
		}
	}
	return edits[len(a)][len(b)]
}
