package editdistance

// EditDistance tries all three edits at every mismatch.
func EditDistance(a, b string) int {
	if a == "" || b == "" {
		return len(a) + len(b)
	}
	if a[0] == b[0] {
		return EditDistance(a[1:], b[1:])
	}
	return 1 + min(EditDistance(a[1:], b), EditDistance(a, b[1:]), EditDistance(a[1:], b[1:]))
}
