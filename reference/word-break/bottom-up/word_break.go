package wordbreak

import "slices"

// WordBreak marks the positions where a piece can end, looking up every piece
// in the list.
func WordBreak(text string, words []string) bool {
	cut := make([]bool, len(text)+1)
	cut[0] = true
	for end := range cut {
		for start := range end {
			if slices.Contains(words, text[start:end]) && cut[start] {
				cut[end] = true
			}
		}
	}
	return cut[len(text)]
}
