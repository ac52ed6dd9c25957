package hidden

import (
	"math/rand/v2"
	"slices"
)

// Generate returns size+2 courses. Along a shuffled order, each needs one or two
// of the three before it, which gives long chains that often part and meet
// again. At every third size there is also a circle, near the end of that order.
func Generate(size int, rng *rand.Rand) [][]int {
	order := rng.Perm(size + 2)
	needs := make([][]int, len(order))
	for i, course := range order {
		recent := rng.Perm(min(i, 3))
		for _, back := range recent[:min(i, 1+rng.IntN(2))] {
			needs[course] = append(needs[course], order[i-1-back])
		}
	}
	if size%3 == 2 {
		last := order[len(order)-1]
		earlier := last
		for range 1 + rng.IntN(3) {
			if len(needs[earlier]) > 0 {
				earlier = needs[earlier][0]
			}
		}
		needs[earlier] = slices.Insert(needs[earlier], rng.IntN(len(needs[earlier])+1), last)
	}
	return needs
}
