package subsetsum

// SubsetSum reports whether some of the numbers add up to exactly target. Each
// position in the list can be used at most once.
func SubsetSum(numbers []int, target int) bool {
	panic("not implemented")
}
