package longestincreasing

// LongestIncreasing lets a number follow an equal one.
func LongestIncreasing(numbers []int) int {
	// ending[i] is the length of the longest one that ends with numbers[i].
	ending := make([]int, len(numbers))
	longest := 0
	for i, number := range numbers {
		ending[i] = 1
		for j := range i {
			if numbers[j] <= number {
				ending[i] = max(ending[i], ending[j]+1)
			}
		}
		longest = max(longest, ending[i])
	}
	return longest
}
