package hidden

import (
	"math/rand/v2"
	"slices"
)

const (
	large   = 10 // from this size on, inputs are built to make a search long
	hardest = 29 // from this size on, they always make it longest
	longest = 30 // the most numbers that the statement allows
)

// Generate returns size numbers and a target. A small target is the sum of some
// of the numbers, or twice the smallest, which tempts a solution to reuse it.
func Generate(size int, rng *rand.Rand) ([]int, int) {
	numbers := make([]int, min(size, longest))
	if size >= large && size < hardest && rng.IntN(3) > 0 {
		return rare(numbers, rng)
	}
	if size >= large {
		return hard(numbers, rng)
	}
	target := 0
	for i := range numbers {
		numbers[i] = 1 + rng.IntN(3*size+3)
		target += numbers[i] * rng.IntN(2)
	}
	if rng.IntN(5) < 2 {
		target = 2 * slices.Min(numbers)
	}
	return numbers, target
}

// hard fills numbers with multiples of 3 and a single 1, so that no sum leaves
// a remainder of 2. With an even count of numbers the target does, and no
// search ends early. With an odd count it leaves 1, and can be reached.
func hard(numbers []int, rng *rand.Rand) ([]int, int) {
	target := 2 - len(numbers)%2
	for i := range numbers {
		numbers[i] = 3 * (1 + rng.IntN(11))
	}
	numbers[rng.IntN(len(numbers)/2)*2] = 1
	for i := 1; i < len(numbers); i += 2 {
		target += numbers[i]
	}
	return numbers, target
}

// rare fills numbers so that hardly any choice reaches the target. Just a third of
// them leave a remainder of 1, the others none, and the target needs all those remainders.
func rare(numbers []int, rng *rand.Rand) ([]int, int) {
	needed, target := len(numbers)/3, 0
	divisor := needed + 1
	for i := range numbers {
		numbers[i] = divisor * (1 + rng.IntN(49/divisor))
		if i < needed {
			numbers[i]++
		}
		if i <= needed {
			target += numbers[i]
		}
	}
	rng.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
	return numbers, target
}
