package wordbreak

// WordBreak reports whether text can be cut into pieces that are all in words.
// Each word can be used any number of times.
func WordBreak(text string, words []string) bool {
	panic("not implemented")
}
