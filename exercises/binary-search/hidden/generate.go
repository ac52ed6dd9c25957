package hidden

import "math/rand/v2"

// Generate returns size targets and as many numbers, or one fewer, so that the
// smallest size may have none. About half of the targets are among the numbers.
func Generate(size int, rng *rand.Rand) ([]int, []int) {
	lowest := rng.IntN(10) - size
	highest := lowest
	numbers := make([]int, size-rng.IntN(2))
	for i := range numbers {
		highest += 1 + rng.IntN(3)
		numbers[i] = highest
	}
	targets := make([]int, size)
	for i := range targets {
		targets[i] = lowest + rng.IntN(highest-lowest+2)
	}
	return numbers, targets
}
