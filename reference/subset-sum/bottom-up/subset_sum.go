package subsetsum

// SubsetSum marks the sums that can be reached, going downwards so that each
// number is used once.
func SubsetSum(numbers []int, target int) bool {
	reached := make([]bool, target+1)
	reached[0] = true
	for _, number := range numbers {
		for total := target; total >= number; total-- {
			reached[total] = reached[total] || reached[total-number]
		}
	}
	return reached[target]
}
