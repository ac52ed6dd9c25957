package longestincreasing

// LongestIncreasing takes or skip each number, with a memo.
func LongestIncreasing(numbers []int) int {
	memo := map[[2]int]int{}
	// longest goes on from position i. last is the position taken last, or -1.
	var longest func(i, last int) int
	longest = func(i, last int) int {
		if i == len(numbers) {
			return 0
		}
		if length, known := memo[[2]int{i, last}]; known {
			return length
		}
		length := longest(i+1, last)
		if last < 0 || numbers[last] < numbers[i] {
			length = max(length, 1+longest(i+1, i))
		}
		memo[[2]int{i, last}] = length
		return length
	}
	return longest(0, -1)
}
