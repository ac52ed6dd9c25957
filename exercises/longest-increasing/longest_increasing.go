package longestincreasing

// LongestIncreasing returns the length of the longest subsequence of numbers in
// which each number is larger than the one before.
func LongestIncreasing(numbers []int) int {
	panic("not implemented")
}
