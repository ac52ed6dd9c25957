package longestincreasing

// LongestIncreasing measures the longest unbroken run.
func LongestIncreasing(numbers []int) int {
	longest, run := 0, 0
	for i, number := range numbers {
		if i > 0 && numbers[i-1] >= number {
			run = 0
		}
		run++
		longest = max(longest, run)
	}
	return longest
}
