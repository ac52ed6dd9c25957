package mostfrequent

// MostFrequent reads the whole list again for each item.
func MostFrequent(items []int) (value, count int) {
	for _, item := range items {
		times := 0
		for _, other := range items {
			if other == item {
				times++
			}
		}
		if times > count || (times == count && item < value) {
			value, count = item, times
		}
	}
	return value, count
}
