package longestincreasing

// LongestIncreasing takes every larger number that comes, from each possible
// start.
func LongestIncreasing(numbers []int) int {
	longest := 0
	for start, last := range numbers {
		length := 1
		for _, number := range numbers[start:] {
			if number > last {
				last, length = number, length+1
			}
		}
		longest = max(longest, length)
	}
	return longest
}
