package wordbreak

import "strings"

// WordBreak cuts off the shortest word that fits, again and again.
func WordBreak(text string, words []string) bool {
	for text != "" {
		chosen := ""
		for _, word := range words {
			if strings.HasPrefix(text, word) && (chosen == "" || len(word) < len(chosen)) {
				chosen = word
			}
		}
		if chosen == "" {
			return false
		}
		text = text[len(chosen):]
	}
	return true
}
