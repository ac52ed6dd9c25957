package editdistance

import "strconv"

// EditDistance recurses, with a memo under a key that two pairs of positions can share.
func EditDistance(a, b string) int {
	memo := map[string]int{}
	var edits func(i, j int) int
	edits = func(i, j int) int {
		if i == 0 || j == 0 {
			return i + j
		}
		key := strconv.Itoa(i) + strconv.Itoa(j)
		if _, known := memo[key]; !known {
			if a[i-1] == b[j-1] {
				memo[key] = edits(i-1, j-1)
			} else {
				memo[key] = 1 + min(edits(i-1, j), edits(i, j-1), edits(i-1, j-1))
			}
		}
		return memo[key]
	}
	return edits(len(a), len(b))
}
