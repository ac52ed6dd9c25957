package sortinplace

func SortInPlace(numbers []int) {
	for i := range numbers {
		for j := i; j > 0 && numbers[j-1] > numbers[j]; j-- {
			numbers[j-1], numbers[j] = numbers[j], numbers[j-1]
		}
	}
}
