package hidden

import "math/rand/v2"

// Generate returns size numbers around 0 that drift upwards. That gives a short
// list repeats and dips, and a long one very many increasing subsequences.
func Generate(size int, rng *rand.Rand) []int {
	count := min(size, 100) // the most that the statement allows
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = i/2 + rng.IntN(4+count/4) - count/2
	}
	return numbers
}
