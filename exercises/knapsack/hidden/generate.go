package hidden

import "math/rand/v2"

const (
	most         = 30 // items, as the statement allows
	mostCapacity = 200
)

// Generate returns size items, of which about half fit. Mostly values stay close
// to weights, so that no item is plainly better than the others.
func Generate(size int, rng *rand.Rand) ([]int, []int, int) {
	count := min(size, most)
	if count > 10 && count < most && rng.IntN(2) == 0 {
		return exactFit(count, rng)
	}
	unrelated := count > 2 && count < most && rng.IntN(3) == 0
	weights, values := make([]int, count), make([]int, count)
	total := 0
	for i := range weights {
		weights[i] = 1 + rng.IntN(min(count+3, 16))
		values[i] = weights[i] + rng.IntN(4)
		if unrelated {
			values[i] = 1 + rng.IntN(50)
		}
		total += weights[i]
	}
	return weights, values, min(total/2+rng.IntN(3), mostCapacity)
}

// exactFit returns items that are worth their weight, and a capacity that hardly
// any choice fills. Just a third of the weights leave a remainder of 1, the
// others none, and the capacity needs all those remainders.
func exactFit(count int, rng *rand.Rand) ([]int, []int, int) {
	needed := min(count/3, 6)
	divisor := needed + 1
	weights, capacity := make([]int, count), 0
	for i, place := range rng.Perm(count) {
		weights[place] = divisor * (1 + rng.IntN(3))
		if i < needed {
			weights[place]++
		}
		if i <= needed {
			capacity += weights[place]
		}
	}
	return weights, weights, capacity
}
