//go:build ignore

package hidden

import "math/rand/v2"

// Generate makes size calls, and then a few questions. Many unions join a new item to
// the same old one, from either side, which makes a careless tree deep.
func Generate(size int, rng *rand.Rand) {
	n := max(size/2, 3+rng.IntN(3))
	sets, items := NewSets(n), rng.Perm(n)
	first, next := items[0], 0
	for range size {
		a, b := rng.IntN(n), rng.IntN(n)
		if rng.IntN(3) > 0 {
			next = (next + 1) % n
			if a, b = first, items[next]; rng.IntN(2) == 0 {
				a, b = b, a
			}
		}
		switch choice := rng.IntN(10); {
		case choice < 6:
			sets.Union(a, b)
		case choice < 9:
			sets.Connected(a, b)
		default:
			sets.Count()
		}
	}
	for range 3 {
		sets.Connected(rng.IntN(n), rng.IntN(n))
	}
	sets.Count()
}
