package hidden

import (
	"math/rand/v2"
	"slices"
)

const (
	// Up to this size a course may need any earlier ones, and a circle lie anywhere.
	small = 40
	// No chain is longer, which keeps a recursion shallow.
	longest = 700
	// So many courses are in chains. All others become ready at the same time.
	chained = 3 * longest
	// At this size the circle runs through about half of the courses.
	longCircle = 300
)

// Generate returns size+2 courses that can be taken in a shuffled order, except
// that at every third size some need each other in a circle.
func Generate(size int, rng *rand.Rand) [][]int {
	order := rng.Perm(size + 2)
	needs, last := chains(order, rng), order[len(order)-1]
	steps, most := 1+rng.IntN(3), 3
	if size%3 == 0 {
		most-- // the circle adds one
	}
	if size > 2 && size <= small && rng.IntN(3) > 0 {
		needs, last, steps = scattered(order, 1+rng.IntN(most), rng), order[rng.IntN(len(order))], rng.IntN(size)
	}
	if size == longCircle {
		steps = size
	}
	if size%3 == 0 {
		earlier := last
		for range steps {
			if len(needs[earlier]) > 0 {
				earlier = needs[earlier][0]
			}
		}
		needs[earlier] = slices.Insert(needs[earlier], rng.IntN(len(needs[earlier])+1), last)
	}
	return needs
}

// chains lets each course need one or two of the three before it, which gives
// long chains that often part and meet again.
func chains(order []int, rng *rand.Rand) [][]int {
	needs := make([][]int, len(order))
	for i, course := range order {
		if i >= chained {
			needs[course] = []int{order[0]}
			continue
		}
		recent := rng.Perm(min(i%longest, 3))
		for _, back := range recent[:min(len(recent), 1+rng.IntN(2))] {
			needs[course] = append(needs[course], order[i-1-back])
		}
	}
	return needs
}

// scattered lets each course need up to so many of all those before it, or none.
func scattered(order []int, most int, rng *rand.Rand) [][]int {
	needs := make([][]int, len(order))
	for i, course := range order {
		for _, before := range rng.Perm(i)[:min(i, rng.IntN(most+1))] {
			needs[course] = append(needs[course], order[before])
		}
	}
	return needs
}
