package hidden

import "math/rand/v2"

// Generate returns size itself, kept within the statement's bound.
func Generate(size int, _ *rand.Rand) int {
	return min(size, 90)
}
