package hidden

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Generate returns size tuples, which at every fifth size are equally long. They
// draw on few numbers, so that many start alike and some are the beginning of others.
func Generate(size int, rng *rand.Rand) [][]int {
	// Numbers that a comparison gets wrong if it goes by text, by floats, by a
	// difference that overflows, or starts from a bound that is too tight.
	awkward := [][]int{
		{-100, -11, -9, -1, 0, 2, 9, 10, 11, 100},
		{1 << 53, 1<<53 + 1, 1<<53 + 2},
		{math.MinInt64, math.MinInt64 + 1, -1, 1, math.MaxInt64 - 1, math.MaxInt64},
	}
	numbers, lowest := make([]int, 3+size/8), rng.IntN(12)-5
	for i := range numbers {
		numbers[i] = lowest + i
	}
	if size > 3 && rng.IntN(2) == 0 {
		numbers = awkward[rng.IntN(len(awkward))]
	}
	extend := func(tuple []int, count int) []int {
		tuple = slices.Clone(tuple)
		for range count {
			tuple = append(tuple, numbers[rng.IntN(len(numbers))])
		}
		return tuple
	}

	var shared []int
	if rng.IntN(4) == 0 {
		shared = extend(nil, rng.IntN(size+1))
	}
	tuples, length := make([][]int, size), 1+rng.IntN(3)
	for i := range tuples {
		if size%5 != 0 {
			length = 1 + rng.IntN(3)
		}
		tuples[i] = extend(shared, length)
	}
	return tuples
}
