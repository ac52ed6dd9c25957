package hidden

import "math/rand/v2"

const longest = 60 // the most letters that the statement allows

// Generate returns two strings of up to size letters, in either order. Short
// strings use few letters, so that they match often. Long ones use more, since
// it is a mismatch that makes a search branch.
func Generate(size int, rng *rand.Rand) (string, string) {
	size = min(size, longest)
	alphabet := "abcdefgz"[:3+size/12]
	a, b := letters(size, alphabet, rng), letters(max(1, size-rng.IntN(3)), alphabet, rng)
	if size > 2 && size < longest {
		switch rng.IntN(6) {
		case 0: // one is much shorter
			b = b[:1+rng.IntN(len(b))]
		case 1, 2: // one ends as the other starts, so the best match lies far off the diagonal
			shift := 1 + size/4 + rng.IntN(size/3)
			shared := letters(size-shift, "abcdefghijklm"[:min(size, 13)], rng)
			a, b = letters(shift, "awx", rng)+shared, shared+letters(shift, "byz", rng)
		}
	}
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
