package subsetsum

// SubsetSum tries each later number as the next pick, with a memo.
func SubsetSum(numbers []int, target int) bool {
	failed := map[[2]int]bool{}
	var reaches func(start, left int) bool
	reaches = func(start, left int) bool {
		if left <= 0 || failed[[2]int{start, left}] {
			return left == 0
		}
		for i := start; i < len(numbers); i++ {
			if reaches(i+1, left-numbers[i]) {
				return true
			}
		}
		failed[[2]int{start, left}] = true
		return false
	}
	return reaches(0, target)
}
