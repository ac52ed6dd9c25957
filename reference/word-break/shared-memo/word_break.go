package wordbreak

import (
	"slices"
	"strings"
)

var memo = map[int]bool{}

// WordBreak uses one memo for every text.
func WordBreak(text string, words []string) bool {
	// breaks reports whether the text from position start on can be cut into words.
	var breaks func(start int) bool
	breaks = func(start int) bool {
		if start == len(text) {
			return true
		}
		if _, known := memo[start]; !known {
			memo[start] = slices.ContainsFunc(words, func(word string) bool {
				return strings.HasPrefix(text[start:], word) && breaks(start+len(word))
			})
		}
		return memo[start]
	}
	return breaks(0)
}
