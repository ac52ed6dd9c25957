package mostfrequent

import "sort"

// MostFrequent sorts the items and finds the first of the longest runs.
func MostFrequent(items []int) (value, count int) {
	sort.Slice(items, func(i, j int) bool { return items[i] < items[j] })
	run := 0
	for i, item := range items {
		if i > 0 && item != items[i-1] {
			run = 0
		}
		run++
		if run > count {
			value, count = item, run
		}
	}
	return value, count
}
