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
	// In a long list all but the smallest values tie, so that a solution that
	// leaves ties to the order of a map is hardly ever right by chance.
	if size >= 1000 {
		alone := 1 + rng.IntN(20)
		for i, rank := range rng.Perm(size) {
			items[i] = lowest + min(rank, alone) + max(0, rank-alone)/2
		}
	}
	return items
}
