package hidden

import (
	"math/rand/v2"
	"slices"
)

// Few hands need fractions, two separate pairs or a division at the end, so chance
// alone would hardly deal one.
var rareHands = [][]int{
	{3, 3, 7, 7}, {4, 4, 7, 7}, {1, 6, 6, 8}, {2, 7, 7, 10}, {3, 3, 8, 8}, {1, 4, 5, 6},
	{5, 5, 5, 5}, {1, 1, 2, 7}, {1, 1, 3, 5}, {3, 3, 5, 5}, {2, 2, 5, 7},
	{2, 3, 5, 12}, {2, 2, 13, 13}, {5, 7, 7, 11}, {1, 2, 7, 7}, {1, 5, 11, 11},
}

// Generate deals four cards. The size sets how high they go.
func Generate(size int, rng *rand.Rand) []int {
	cards := make([]int, 4)
	for i := range cards {
		cards[i] = 1 + rng.IntN(min(size+3, 13))
	}
	if size > 3 && rng.IntN(3) == 0 {
		cards = slices.Clone(rareHands[rng.IntN(len(rareHands))])
		rng.Shuffle(4, func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	}
	return cards
}
