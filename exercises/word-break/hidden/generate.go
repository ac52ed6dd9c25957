package hidden

import (
	"math/rand/v2"
	"slices"
)

const (
	large   = 20  // from this size on, inputs are built to make a search long
	longest = 100 // the most letters that the statement allows
)

// Generate returns a text of about size letters, and words. In a small input
// one word starts with another, and some texts have a stray letter.
func Generate(size int, rng *rand.Rand) (string, []string) {
	if size >= large {
		return hard(min(size, longest), rng)
	}
	stem := letters(1+rng.IntN(2), rng)
	link := letters(1, rng)
	words := []string{stem, stem + link, link + "c"}
	if extra := letters(3, rng); rng.IntN(2) == 0 && !slices.Contains(words, extra) {
		words = append(words, extra)
	}
	rng.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	text := ""
	for len(text) < size {
		text += words[rng.IntN(len(words))]
	}
	if rng.IntN(3) == 0 {
		at := rng.IntN(len(text) + 1)
		text = text[:at] + "c" + text[at:]
	}
	return text, words
}

// hard returns a text whose halves can be cut almost anywhere. A word fits
// across its middle only if size is odd, so a search from either end gets stuck.
func hard(size int, rng *rand.Rand) (string, []string) {
	words := []string{"a", "b", "aa", "ab", "ba", "bb", "aba", "bab", "acb"}
	middle := []string{"bca", "acb"}[size%2]
	return letters(size/2-1, rng) + middle + letters(size-size/2-2, rng), words
}

func letters(length int, rng *rand.Rand) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = "ab"[rng.IntN(2)]
	}
	return string(text)
}
