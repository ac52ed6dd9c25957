package hidden

import "math/rand/v2"

// From this size on the total cannot be paid. That is the hardest case: no
// search ends early, and a memo helps only if it keeps failures too.
const hardest = 120

// Generate returns two to eight coins and a total of about size. The coins stay
// small, so that a large total can be paid in very many ways, and often lack
// a 1, so that a small total may not be payable at all.
func Generate(size int, rng *rand.Rand) ([]int, int) {
	largest, unit, total := min(4+size/2, 12), 1, size
	if size >= hardest {
		largest, unit, total = 9, 2, size/2*2-1 // even coins, an odd total
	}
	coins := rng.Perm(largest)[:min(2+rng.IntN(2)+size/12, 8)]
	for i := range coins {
		coins[i] = (coins[i] + 1) * unit
	}
	return coins, total
}
