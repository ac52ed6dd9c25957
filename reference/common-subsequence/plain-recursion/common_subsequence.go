package commonsubsequence

// CommonSubsequence tries both ways at every mismatch.
func CommonSubsequence(a, b string) string {
	var longest func(i, j int) string
	longest = func(i, j int) string {
		if i == len(a) || j == len(b) {
			return ""
		}
		if a[i] == b[j] {
			return a[i:i+1] + longest(i+1, j+1)
		}
		best := longest(i, j+1)
		if other := longest(i+1, j); len(other) > len(best) {
			best = other
		}
		return best
	}
	return longest(0, 0)
}
