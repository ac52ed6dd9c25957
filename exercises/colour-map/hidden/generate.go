package hidden

import (
	"math/rand/v2"
	"slices"
)

// From this size on a map has 3 colours and many borders. With few, the order in
// which a search takes the countries can move its cost a hundredfold.
const large = 20

// The borders of a map with 16 countries that 3 colours suit. Giving each country
// the lowest colour that fits works in fewer than one order in a hundred.
var stubborn = [][2]int{
	{0, 1}, {0, 6}, {0, 11}, {1, 8}, {1, 14}, {2, 3}, {2, 4}, {2, 7}, {3, 9}, {3, 13},
	{4, 6}, {4, 8}, {4, 12}, {4, 15}, {5, 10}, {5, 12}, {5, 14}, {5, 15}, {6, 7}, {6, 10},
	{6, 14}, {7, 9}, {8, 10}, {8, 13}, {9, 11}, {9, 12}, {9, 14}, {12, 14}, {12, 15},
}

// Generate returns a map from 4 countries at size 1 to 16 at size 24. At every
// fifth size the colours are not enough. At the others they mostly are, and where
// it can, Generate picks a map on which a search has to take a colour back.
func Generate(size int, rng *rand.Rand) ([][]int, int) {
	if size == large+2 || size == large+3 {
		neighbours, names := make([][]int, 16), rng.Perm(16)
		for _, border := range stubborn {
			join(neighbours, names[border[0]], names[border[1]])
		}
		return neighbours, 3
	}
	n, k := min(4+size/2, 16), 3
	if size == 1 || size < large && rng.IntN(5) == 0 {
		k = 2
	} else if n <= 6 && rng.IntN(5) == 0 {
		k = 4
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
	if size > 4 && size < large {
		switch rng.IntN(6) {
		case 0:
			return strip(n, k, rng), k
		case 1: // closed into a ring, it may lack a colour although no few countries show that
			neighbours = strip(n, k, rng)
			var ends []int
			for country, others := range neighbours {
				if len(others) == k-1 {
					ends = append(ends, country)
				}
			}
			join(neighbours, ends[0], ends[1])
			return neighbours, k
		}
	}
	cleverly := n >= 7 && k > 2 && rng.IntN(3) > 0
	for tries := 0; tries < 500 && greedyWorks(neighbours, k, cleverly); tries++ {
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

// strip lines the countries up, and joins each to the k-1 before it. The first
// few then decide all the colours, so guessing in several places fails.
func strip(n, k int, rng *rand.Rand) [][]int {
	neighbours, order := make([][]int, n), rng.Perm(n)
	for i, a := range order {
		for _, b := range order[max(0, i-k+1):i] {
			join(neighbours, a, b)
		}
	}
	return neighbours
}

func join(neighbours [][]int, a, b int) {
	if !slices.Contains(neighbours[a], b) {
		neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
	}
}

// greedyWorks gives each country the lowest colour that fits. It takes them in
// order, or cleverly: first the one whose neighbours have the most colours, and
// of those the one with the most neighbours.
func greedyWorks(neighbours [][]int, k int, cleverly bool) bool {
	n := len(neighbours)
	done, blocked, counts := make([]bool, n), make([][4]bool, n), make([]int, n)
	urgency := func(country int) int { return counts[country]*n + len(neighbours[country]) }
	for range n {
		next := slices.Index(done, false)
		for country := range n {
			if cleverly && !done[country] && urgency(country) > urgency(next) {
				next = country
			}
		}
		colour := slices.Index(blocked[next][:k], false)
		if colour < 0 {
			return false
		}
		done[next] = true
		for _, other := range neighbours[next] {
			if !blocked[other][colour] {
				blocked[other][colour] = true
				counts[other]++
			}
		}
	}
	return true
}
