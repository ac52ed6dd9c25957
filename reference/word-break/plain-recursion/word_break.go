package wordbreak

import "strings"

// WordBreak tries every way to cut the text.
func WordBreak(text string, words []string) bool {
	for _, word := range words {
		if rest, fits := strings.CutPrefix(text, word); fits && WordBreak(rest, words) {
			return true
		}
	}
	return text == ""
}
