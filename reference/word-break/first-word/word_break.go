package wordbreak

import "strings"

// WordBreak follows only the first word in the list that fits.
func WordBreak(text string, words []string) bool {
	for _, word := range words {
		if rest, fits := strings.CutPrefix(text, word); fits {
			return WordBreak(rest, words)
		}
	}
	return text == ""
}
