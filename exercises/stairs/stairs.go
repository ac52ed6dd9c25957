package stairs

// Stairs returns how many sequences of strides add up to exactly height.
// Each stride can be used any number of times, and their order matters.
func Stairs(height int, strides []int) int {
	panic("not implemented")
}
