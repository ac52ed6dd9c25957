package hidden

import "math/rand/v2"

// Generate returns size digits, or all nine, and a length of at most four,
// which keeps the answer short.
func Generate(size int, rng *rand.Rand) ([]int, int) {
	digits := rng.Perm(9)[:min(size, 9)]
	for i := range digits {
		digits[i]++
	}
	return digits, max(1, min(size, 4)-rng.IntN(2))
}
