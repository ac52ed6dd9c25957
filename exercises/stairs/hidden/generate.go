package hidden

import "math/rand/v2"

// No staircase has more than 2^(height-1) ways, so every answer fits in an int.
const tallest = 60

// Generate returns a staircase of size stairs, and up to six strides. Most stay
// short, so that there are many ways up, and often lack a 1. Past the tallest
// size the strides are even and the height is odd, so there is no way up.
func Generate(size int, rng *rand.Rand) (int, []int) {
	// Among the sizes between the two groups', some tops cannot be hit. A memo
	// then helps only if it keeps counts of 0 too.
	if size > 14 && size < 50 && size%4 == 0 {
		return size + 1, []int{2, 4, 6, 8 + 2*rng.IntN(3)}
	}
	height := min(size, tallest)
	strides := rng.Perm(3 + height/12)[:min(2+height/12+rng.IntN(2), 6)]
	if size > 3 && size < 50 && rng.IntN(3) == 0 {
		strides = rng.Perm(size + 2)[:1+rng.IntN(6)]
	}
	for i := range strides {
		strides[i]++
	}
	if size > tallest {
		height, strides = tallest-1, append(rng.Perm(3), 3+rng.IntN(3))
		for i := range strides {
			strides[i] = 2 * (strides[i] + 1)
		}
	}
	return height, strides
}
