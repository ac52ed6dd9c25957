package hidden

import "math/rand/v2"

const (
	mostTargets = 2000
	short       = 100 // up to this size the numbers may be far apart, or far from 0
)

// Generate returns size numbers or one fewer, so that the smallest size may have
// none, and up to as many targets. About half of those are among the numbers,
// and the others miss one narrowly.
func Generate(size int, rng *rand.Rand) ([]int, []int) {
	number, gap := rng.IntN(10)-size, 3
	if size > 3 && size <= short {
		switch rng.IntN(6) {
		case 0: // floats cannot tell such neighbours apart
			number += (2*rng.IntN(2) - 1) << 60
		case 1: // no table has room for all that lie between
			gap = 1 << 40
		}
	}
	near := []int{number}
	for range size - rng.IntN(2) {
		number += 1 + rng.IntN(gap)
		near = append(near, number)
	}
	targets := make([]int, min(size, mostTargets))
	for i := range targets {
		targets[i] = near[rng.IntN(len(near))] + []int{-1, 0, 1}[rng.IntN(3)]
	}
	if size > short { // so a guess at the place from the two ends is of no use
		near[len(near)-1] += 1 << 40
	}
	return near[1:], targets
}
