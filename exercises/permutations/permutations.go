package permutations

// Permutations returns, in any order, every number of the given length that
// can be made from digits without using one twice.
func Permutations(digits []int, length int) []int {
	panic("not implemented")
}
