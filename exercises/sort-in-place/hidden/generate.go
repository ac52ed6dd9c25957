package hidden

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Generate returns size numbers. The size decides their shape, so that the speed
// group has each of those on which a careless pivot is slow.
func Generate(size int, rng *rand.Rand) []int {
	extremes := []int{math.MinInt64, -1 << 53, -1, 0, 1, 1 << 53, 1<<53 + 1, math.MaxInt64}
	span, extreme := 1+4*size, size < 20 && rng.IntN(4) == 0
	if size%4 == 3 {
		span = 3
	}
	numbers := make([]int, size)
	for i := range numbers {
		if numbers[i] = rng.IntN(span) - span/2; extreme {
			numbers[i] = extremes[rng.IntN(len(extremes))]
		}
	}
	switch size % 4 {
	case 1:
		slices.Sort(numbers)
		i := rng.IntN(size)
		numbers[i], numbers[size-1] = numbers[size-1], numbers[i]
	case 2:
		slices.Sort(numbers)
		slices.Reverse(numbers)
	}
	return numbers
}
