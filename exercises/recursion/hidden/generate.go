package hidden

import "math/rand/v2"

// GenerateDigitSum returns a number of size digits.
func GenerateDigitSum(size int, rng *rand.Rand) int {
	n := 1 + rng.IntN(9)
	for range min(size, 18) - 1 {
		n = 10*n + rng.IntN(10)
	}
	return n
}

// GeneratePower returns an exponent below size, and a base whose power fits in 64 bits.
func GeneratePower(size int, rng *rand.Rand) (int, int) {
	return rng.IntN(17) - 8, rng.IntN(min(size, 20))
}

// GenerateReverse returns size letters.
func GenerateReverse(size int, rng *rand.Rand) string {
	letters := make([]byte, size)
	for i := range letters {
		letters[i] = byte('a' + rng.IntN(26))
	}
	return string(letters)
}

// GenerateCount returns size numbers, of so few values that most targets occur.
func GenerateCount(size int, rng *rand.Rand) ([]int, int) {
	numbers := make([]int, size)
	for i := range numbers {
		numbers[i] = rng.IntN(5) - 1
	}
	return numbers, rng.IntN(5) - 1
}
