package subsetsum

// SubsetSum tries every way to pick.
func SubsetSum(numbers []int, target int) bool {
	// reaches reports whether the numbers from position i on can add up to left.
	var reaches func(i, left int) bool
	reaches = func(i, left int) bool {
		if left == 0 {
			return true
		}
		if left < 0 || i == len(numbers) {
			return false
		}
		return reaches(i+1, left-numbers[i]) || reaches(i+1, left)
	}
	return reaches(0, target)
}
