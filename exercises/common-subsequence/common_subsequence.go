package commonsubsequence

// CommonSubsequence returns a longest string that is a subsequence of both a
// and b. If several are equally long, any of them will do.
func CommonSubsequence(a, b string) string {
	panic("not implemented")
}
