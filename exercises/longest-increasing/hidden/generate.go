package hidden

import "math/rand/v2"

const (
	longest = 100 // the most numbers that the statement allows
	bound   = 1000
)

// Generate returns size numbers. Mostly they lie around 0 and drift upwards. That
// gives a short list repeats and dips, and a long one very many increasing subsequences.
func Generate(size int, rng *rand.Rand) []int {
	count := min(size, longest)
	pick := func(i int) int { return i/2 + rng.IntN(4+count/4) - count/2 }
	if count > 2 && count < longest {
		switch rng.IntN(6) {
		case 0: // anywhere
			pick = func(int) int { return rng.IntN(2*bound+1) - bound }
		case 1: // at the bounds and around 0
			pick = func(int) int { return []int{-bound, 1 - bound, -1, 0, 1, bound - 1, bound}[rng.IntN(7)] }
		case 2: // three rising lists, shuffled into each other
			pick = func(i int) int { return i + (rng.IntN(3)-1)*count }
		}
	}
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = pick(i)
	}
	return numbers
}
