package colourmap

import (
	"errors"
	"slices"
)

// ColourMap colours next the country that has the fewest colours left.
func ColourMap(neighbours [][]int, k int) ([]int, error) {
	colours := slices.Repeat([]int{-1}, len(neighbours))
	if !paint(neighbours, k, colours) {
		return nil, errors.New("there are too few colours")
	}
	return colours, nil
}

func paint(neighbours [][]int, k int, colours []int) bool {
	next, choices := -1, []int(nil)
	for country, others := range neighbours {
		if colours[country] >= 0 {
			continue
		}
		var left []int
		for colour := range k {
			if !slices.ContainsFunc(others, func(other int) bool { return colours[other] == colour }) {
				left = append(left, colour)
			}
		}
		if next < 0 || len(left) < len(choices) {
			next, choices = country, left
		}
	}
	if next < 0 {
		return true
	}
	for _, colour := range choices {
		colours[next] = colour
		if paint(neighbours, k, colours) {
			return true
		}
	}
	colours[next] = -1
	return false
}
