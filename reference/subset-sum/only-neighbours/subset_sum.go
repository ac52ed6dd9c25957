package subsetsum

// SubsetSum tries only unbroken runs of numbers.
func SubsetSum(numbers []int, target int) bool {
	for start := range numbers {
		total := 0
		for _, number := range numbers[start:] {
			total += number
			if total == target {
				return true
			}
		}
	}
	return target == 0
}
