package longestincreasing

// LongestIncreasing tries every increasing subsequence.
func LongestIncreasing(numbers []int) int {
	// longest goes on from position i. last is the position taken last, or -1.
	var longest func(i, last int) int
	longest = func(i, last int) int {
		if i == len(numbers) {
			return 0
		}
		length := longest(i+1, last)
		if last < 0 || numbers[last] < numbers[i] {
			length = max(length, 1+longest(i+1, i))
		}
		return length
	}
	return longest(0, -1)
}
