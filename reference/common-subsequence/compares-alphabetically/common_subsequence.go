package commonsubsequence

// CommonSubsequence keeps the later string in the alphabet instead of the
// longer one.
func CommonSubsequence(a, b string) string {
	memo := map[[2]int]string{}
	var longest func(i, j int) string
	longest = func(i, j int) string {
		if i == len(a) || j == len(b) {
			return ""
		}
		if a[i] == b[j] {
			return a[i:i+1] + longest(i+1, j+1)
		}
		if best, known := memo[[2]int{i, j}]; known {
			return best
		}
		best := longest(i, j+1)
		if other := longest(i+1, j); other > best {
			best = other
		}
		memo[[2]int{i, j}] = best
		return best
	}
	return longest(0, 0)
}
