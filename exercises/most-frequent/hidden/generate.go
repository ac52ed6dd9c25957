package hidden

import (
	"math"
	"math/rand/v2"
)

const (
	crowded = 900  // at this size three values share the list, so counts are high
	long    = 1000 // from this size on nearly all values tie
)

// Generate returns size items with about half as many different values, which
// makes ties common.
func Generate(size int, rng *rand.Rand) []int {
	// Values that merge or change places as text, as floats, in 32 bits, without
	// their sign, or in a difference that overflows.
	awkward := [][]int{
		{-100, -11, -9, -1, 0, 1, 9, 10, 11, 100},
		{1 << 53, 1<<53 + 1, 1<<53 + 2, -1 << 53, -1<<53 - 1},
		{0, 7, 1 << 32, 1<<32 + 7, 2<<32 + 7},
		{math.MinInt64, -1, 1, math.MaxInt64 - 1, math.MaxInt64},
	}
	span := 2 + size*2/3
	if size == crowded {
		span = 3
	}
	lowest := rng.IntN(10) - span/2
	items := make([]int, size)
	for i := range items {
		items[i] = lowest + rng.IntN(span)
	}
	switch {
	case size >= long:
		// All but the smallest values tie, so that a solution that leaves ties
		// to the order of a map is hardly ever right by chance.
		alone := 1 + rng.IntN(20)
		for i, rank := range rng.Perm(size) {
			items[i] = lowest + min(rank, alone) + max(0, rank-alone)/2
		}
	case size > 3 && size < 20 && rng.IntN(3) == 0:
		values := awkward[rng.IntN(len(awkward))]
		for i := range items {
			items[i] = values[rng.IntN(len(values))]
		}
	}
	return items
}
