package sortinplace

import (
	"math/rand/v2"
	"slices"
)

func SortInPlace(numbers []int) {
	if len(numbers) < 2 {
		return
	}
	pivot := numbers[rand.IntN(len(numbers))]
	var smaller, same, larger []int
	for _, n := range numbers {
		switch {
		case n < pivot:
			smaller = append(smaller, n)
		case n > pivot:
			larger = append(larger, n)
		default:
			same = append(same, n)
		}
	}
	SortInPlace(smaller)
	SortInPlace(larger)
	copy(numbers, slices.Concat(smaller, same, larger))
}
