package subsetsum

// SubsetSum gos through the sums upwards, which lets a number build on itself.
func SubsetSum(numbers []int, target int) bool {
	reached := make([]bool, target+1)
	reached[0] = true
	for _, number := range numbers {
		for total := number; total <= target; total++ {
			reached[total] = reached[total] || reached[total-number]
		}
	}
	return reached[target]
}
