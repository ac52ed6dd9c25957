package mostfrequent

// MostFrequent returns the most frequent value and its count. One pass counts
// every value at once.
func MostFrequent(items []int) (value, count int) {
	counts := map[int]int{}
	for _, item := range items {
		counts[item]++
	}
	for item, times := range counts {
		if times > count || (times == count && item < value) {
			value, count = item, times
		}
	}
	return value, count
}
