package hidden

import (
	"math/rand/v2"
	"slices"
)

const (
	// Between these sizes the coins are large.
	small, large = 24, 100
	// From this size on the total cannot be paid. That is the hardest case: no
	// search ends early, and a memo helps only if it keeps failures too.
	hardest = 120
)

// Generate returns two to eight coins and a total of about size. They often lack
// a 1, so that a total may not be payable at all. Small coins pay a large total
// in very many ways, and large ones in few, which no rule of thumb finds.
func Generate(size int, rng *rand.Rand) ([]int, int) {
	count, total := min(2+rng.IntN(2)+size/12, 8), size-rng.IntN(1+min(size/4, 3))
	switch {
	case size >= hardest:
		coins := pick(count, 1, 9, rng)
		for i := range coins {
			coins[i] *= 2
		}
		return coins, size/2*2 - 1 // even coins, an odd total
	case size > small && size < large:
		var coins []int
		for range 100 {
			if coins = pick(3+rng.IntN(3), 2+rng.IntN(size/6), size/4, rng); !greedyWorks(coins, total) {
				break
			}
		}
		return coins, total
	}
	return pick(count, 1, min(4+size/2, 12), rng), total
}

// pick returns count different coins out of so many choices, from smallest up.
func pick(count, smallest, choices int, rng *rand.Rand) []int {
	coins := rng.Perm(choices)[:count]
	for i := range coins {
		coins[i] += smallest
	}
	return coins
}

// greedyWorks tells whether, with some kinds of coin left out, taking the largest
// that fits gives a best answer. It also does if there is no answer.
func greedyWorks(coins []int, total int) bool {
	fewest := make([]int, total+1)
	for amount := 1; amount <= total; amount++ {
		fewest[amount] = total + 1
		for _, coin := range coins {
			if coin <= amount {
				fewest[amount] = min(fewest[amount], fewest[amount-coin]+1)
			}
		}
	}
	coins = slices.Clone(coins)
	slices.Sort(coins)
	slices.Reverse(coins)
	for kinds := range 1 << len(coins) {
		left, used := total, 0
		for i, coin := range coins {
			if kinds>>i&1 == 1 {
				left, used = left%coin, used+left/coin
			}
		}
		if left == 0 && used == fewest[total] {
			return true
		}
	}
	return fewest[total] > total
}
