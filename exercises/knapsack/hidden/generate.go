package hidden

import "math/rand/v2"

// Generate returns size items, of which about half fit. Values stay close to
// weights, so that no item is plainly better than the others.
func Generate(size int, rng *rand.Rand) ([]int, []int, int) {
	count := min(size, 30) // the most that the statement allows
	weights, values := make([]int, count), make([]int, count)
	total := 0
	for i := range weights {
		weights[i] = 1 + rng.IntN(min(count+3, 16))
		values[i] = weights[i] + rng.IntN(4)
		total += weights[i]
	}
	return weights, values, min(total/2+rng.IntN(3), 200)
}
