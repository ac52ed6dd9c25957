package hidden

import (
	"math/rand/v2"
	"slices"
)

const (
	large   = 20  // from this size on, most inputs are built to make a search long
	hardest = 90  // from this size on, all are
	longest = 100 // the most letters that the statement allows
)

// Generate returns a text of about size letters, and words. In a small input
// one word starts with another, and some texts have a stray letter.
func Generate(size int, rng *rand.Rand) (string, []string) {
	if size > 5 && size < large && rng.IntN(2) == 0 || size >= large && size < hardest && size%5 == 0 {
		return tangled(size, rng)
	}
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

// tangled joins words that start and end like each other, so that many cuts
// lead on for a while and few to the end. Half of the time one letter is changed.
func tangled(size int, rng *rand.Rand) (string, []string) {
	var words []string
	for range min(3+size/4, 12) {
		word := letters(2+rng.IntN(2), rng)
		if len(words) > 0 && rng.IntN(2) == 0 {
			word = words[rng.IntN(len(words))] + word[rng.IntN(2):]
		}
		if word = word[:min(len(word), 10)]; !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	var text []byte
	for len(text) < size {
		text = append(text, words[rng.IntN(len(words))]...)
	}
	if rng.IntN(2) == 0 {
		text[rng.IntN(len(text))] ^= 'a' ^ 'b'
	}
	rng.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return string(text), words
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
