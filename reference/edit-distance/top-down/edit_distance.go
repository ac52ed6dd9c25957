package editdistance

// EditDistance recurses, with a memo for each pair of positions.
func EditDistance(a, b string) int {
	memo := map[[2]int]int{}
	var edits func(i, j int) int
	edits = func(i, j int) int {
		if i == 0 || j == 0 {
			return i + j
		}
		key := [2]int{i, j}
		if _, known := memo[key]; !known {
			replace := 0
			if a[i-1] != b[j-1] {
				replace = 1
			}
			memo[key] = min(edits(i-1, j)+1, edits(i, j-1)+1, edits(i-1, j-1)+replace)
		}
		return memo[key]
	}
	return edits(len(a), len(b))
}
