package hidden

import "math/rand/v2"

// Generate returns size tuples. They draw on few numbers, so that many start
// alike and some are the beginning of others.
func Generate(size int, rng *rand.Rand) [][]int {
	lowest := rng.IntN(12) - 5
	tuples := make([][]int, size)
	for i := range tuples {
		for range 1 + rng.IntN(3) {
			tuples[i] = append(tuples[i], lowest+rng.IntN(3+size/8))
		}
	}
	return tuples
}
