package subsetsum

import "math/rand/v2"

// SubsetSum picks every number that fits, in 200 random orders.
func SubsetSum(numbers []int, target int) bool {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		left := target
		for _, i := range rng.Perm(len(numbers)) {
			if numbers[i] <= left {
				left -= numbers[i]
			}
		}
		if left == 0 {
			return true
		}
	}
	return false
}
