package hidden

import "math/rand/v2"

// Generate returns two to eight coins and a total of size. The coins stay
// small, so that a large total can be paid in very many ways, and often lack
// a 1, so that a small total may not be payable at all.
func Generate(size int, rng *rand.Rand) ([]int, int) {
	largest := min(4+size/2, 12)
	count := min(2+rng.IntN(2)+size/12, 8)
	coins := rng.Perm(largest)[:count]
	for i := range coins {
		coins[i]++
	}
	return coins, size
}
