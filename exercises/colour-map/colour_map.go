package colourmap

// ColourMap returns a colour from 0 to k-1 for each country, so that no two
// neighbours have the same one, or an error if k colours are not enough.
func ColourMap(neighbours [][]int, k int) ([]int, error) {
	panic("not implemented")
}
