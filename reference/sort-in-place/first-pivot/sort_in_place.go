package sortinplace

func SortInPlace(numbers []int) {
	if len(numbers) < 2 {
		return
	}
	last := 0
	for i := range numbers {
		if numbers[i] < numbers[0] {
			last++
			numbers[last], numbers[i] = numbers[i], numbers[last]
		}
	}
	numbers[0], numbers[last] = numbers[last], numbers[0]
	SortInPlace(numbers[:last])
	SortInPlace(numbers[last+1:])
}
