package mostfrequent

// MostFrequent keeps whichever of the tied values comes first in the list.
func MostFrequent(items []int) (value, count int) {
	counts := map[int]int{}
	for _, item := range items {
		counts[item]++
	}
	for _, item := range items {
		if times := counts[item]; times > count {
			value, count = item, times
		}
	}
	return value, count
}
