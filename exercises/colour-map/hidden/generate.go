package hidden

import (
	"math/rand/v2"
	"slices"
)

// Generate returns a map from 4 countries at size 1 to 16 at size 24. At every
// fifth size the colours are not enough. At the others they are, but where it
// can, Generate picks a map on which taking the lowest colour that fits gets stuck.
func Generate(size int, rng *rand.Rand) ([][]int, int) {
	n, k := min(4+size/2, 16), 3
	if size == 1 {
		k = 2
	}
	neighbours := colourable(n, k, rng)
	if size%5 == 0 {
		// k+1 countries that all border each other need k+1 colours.
		crowd := rng.Perm(n)[:k+1]
		for i, a := range crowd {
			for _, b := range crowd[:i] {
				join(neighbours, a, b)
			}
		}
		return neighbours, k
	}
	for tries := 0; tries < 200 && lowestColourWorks(neighbours, k); tries++ {
		neighbours = colourable(n, k, rng)
	}
	return neighbours, k
}

// colourable deals out k colours, and joins most pairs whose colours differ.
func colourable(n, k int, rng *rand.Rand) [][]int {
	neighbours, dealt := make([][]int, n), rng.Perm(n)
	for a := range n {
		for b := range a {
			if dealt[a]%k != dealt[b]%k && rng.IntN(5) < 3 {
				join(neighbours, a, b)
			}
		}
	}
	return neighbours
}

func join(neighbours [][]int, a, b int) {
	if !slices.Contains(neighbours[a], b) {
		neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
	}
}

func lowestColourWorks(neighbours [][]int, k int) bool {
	colours := slices.Repeat([]int{-1}, len(neighbours))
	for country, others := range neighbours {
		colour := 0
		for slices.ContainsFunc(others, func(other int) bool { return colours[other] == colour }) {
			colour++
		}
		colours[country] = colour
	}
	return slices.Max(colours) < k
}
