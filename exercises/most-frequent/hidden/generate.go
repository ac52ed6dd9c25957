package hidden

import "math/rand/v2"

// Generate returns size items with about half as many different values, which
// makes ties common.
func Generate(size int, rng *rand.Rand) []int {
	span := 2 + size*2/3
	lowest := rng.IntN(10) - span/2
	items := make([]int, size)
	for i := range items {
		items[i] = lowest + rng.IntN(span)
	}
	return items
}
