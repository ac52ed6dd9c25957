package sortinplace

func SortInPlace(numbers []int) {
	for i := len(numbers)/2 - 1; i >= 0; i-- {
		sink(numbers, i)
	}
	for end := len(numbers) - 1; end > 0; end-- {
		numbers[0], numbers[end] = numbers[end], numbers[0]
		sink(numbers[:end], 0)
	}
}

func sink(heap []int, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1] > heap[child] {
			child++
		}
		if heap[i] >= heap[child] {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
