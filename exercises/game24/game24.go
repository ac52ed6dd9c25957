package game24

// Game24 returns an expression worth exactly 24 that uses each of the four
// cards once, such as "(6 - 1) * 3 + 9", or an error if there is none.
func Game24(cards []int) (string, error) {
	panic("not implemented")
}
