package colourmap

import (
	"errors"
	"slices"
)

const blank = -1

// ColourMap gives each country the lowest colour that fits, and never try another.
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
		if country == len(neighbours) {
			return true
		}
		for colour := range k {
			if fits(country, colour) {
				colours[country] = colour
				return paintFrom(country + 1)
			}
		}
		return false
	}
	if !paintFrom(0) {
		return nil, errors.New("there are too few colours")
	}
	return colours, nil
}
