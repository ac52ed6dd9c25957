package subsetsum

// SubsetSum reports whether some numbers add up to target: each one is picked
// or left out.
func SubsetSum(numbers []int, target int) bool {
	memo := map[[2]int]bool{}
	// reaches reports whether the numbers from position i on can add up to left.
	var reaches func(i, left int) bool
	reaches = func(i, left int) bool {
		if left == 0 {
			return true
		}
		if left < 0 || i == len(numbers) {
			return false
		}
		key := [2]int{i, left}
		if _, known := memo[key]; !known {
			memo[key] = reaches(i+1, left-numbers[i]) || reaches(i+1, left)
		}
		return memo[key]
	}
	return reaches(0, target)
}
