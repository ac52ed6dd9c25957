package hidden

import "math/rand/v2"

// Generate returns two strings of up to size letters, in either order. Short
// strings use few letters, so that they match often. Long ones use more, since
// it is a mismatch that makes a search branch.
func Generate(size int, rng *rand.Rand) (string, string) {
	size = min(size, 60) // the most that the statement allows
	alphabet := "abcdefgh"[:3+size/12]
	a, b := letters(size, alphabet, rng), letters(max(1, size-rng.IntN(3)), alphabet, rng)
	if rng.IntN(2) == 0 {
		return b, a
	}
	return a, b
}

func letters(length int, alphabet string, rng *rand.Rand) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[rng.IntN(len(alphabet))]
	}
	return string(text)
}
