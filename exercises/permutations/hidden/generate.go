package hidden

import "math/rand/v2"

// mostNumbers keeps the answer short.
const mostNumbers = 120

// Generate returns size digits, or all nine, and a length. At the sizes 2 and 4
// the numbers use all the digits.
func Generate(size int, rng *rand.Rand) ([]int, int) {
	digits := rng.Perm(9)[:min(size, 9)]
	for i := range digits {
		digits[i]++
	}
	if size == 2 || size == 4 {
		return digits, size
	}
	longest := 1
	for count := len(digits); longest < len(digits) && count*(len(digits)-longest) <= mostNumbers; longest++ {
		count *= len(digits) - longest
	}
	return digits, 1 + rng.IntN(longest)
}
