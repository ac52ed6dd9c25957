package colourmap

import (
	"errors"
	"slices"
)

const blank = -1

// ColourMap colours the countries from the last to the first, which can take a very different number of tries.
func ColourMap(neighbours [][]int, k int) ([]int, error) {
	colours := slices.Repeat([]int{blank}, len(neighbours))
	fits := func(country, colour int) bool {
		for _, other := range neighbours[country] {
			if colours[other] == colour {
				return false
			}
		}
		return true
	}
	var paintFrom func(country int) bool
	paintFrom = func(country int) bool {
		if country < 0 {
			return true
		}
		for colour := range k {
			if fits(country, colour) {
				colours[country] = colour
				if paintFrom(country - 1) {
					return true
				}
				colours[country] = blank
			}
		}
		return false
	}
	if !paintFrom(len(neighbours) - 1) {
		return nil, errors.New("there are too few colours")
	}
	return colours, nil
}
