package mostfrequent

import "slices"

// MostFrequent looks at a run only when the next one starts, and so misses the last.
func MostFrequent(items []int) (value, count int) {
	slices.Sort(items)
	start := 0
	for i, item := range items {
		if item != items[start] {
			if i-start > count {
				value, count = items[start], i-start
			}
			start = i
		}
	}
	return value, count
}
