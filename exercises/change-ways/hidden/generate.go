package hidden

import "math/rand/v2"

// At this size, the largest that the statement allows, the total cannot be
// paid. A memo then helps only if it keeps counts of 0 too.
const hardest = 150

// Generate returns two to ten coins and a total of about size. Mostly the coins
// stay small, so that a large total can be paid in very many ways.
func Generate(size int, rng *rand.Rand) ([]int, int) {
	largest, unit, total := min(3+size/3, 12), 1, size+rng.IntN(2)
	if size >= hardest {
		largest, unit, total = 10, 2, hardest-1 // even coins, an odd total
	} else if size > 24 && size < 130 && rng.IntN(2) == 0 {
		largest = min(size, 50)
	}
	coins := rng.Perm(largest)[:min(2+rng.IntN(2)+size/10, 10)]
	for i := range coins {
		coins[i] = (coins[i] + 1) * unit
	}
	return coins, total
}
