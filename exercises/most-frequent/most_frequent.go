package mostfrequent

// MostFrequent returns the value that appears most often in items, and how
// many times it appears. On a tie it returns the smallest such value.
func MostFrequent(items []int) (value, count int) {
	panic("not implemented")
}
