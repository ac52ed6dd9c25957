package colourmap

import "errors"

// ColourMap takes first the country whose neighbours have the most colours, and
// never takes a colour back.
func ColourMap(neighbours [][]int, k int) ([]int, error) {
	n := len(neighbours)
	colours, done, blocked := make([]int, n), make([]bool, n), make([]map[int]bool, n)
	for country := range n {
		blocked[country] = map[int]bool{}
	}
	urgency := func(country int) int { return len(blocked[country])*n + len(neighbours[country]) }
	for range n {
		next := -1
		for country := range n {
			if !done[country] && (next < 0 || urgency(country) > urgency(next)) {
				next = country
			}
		}
		for blocked[next][colours[next]] {
			colours[next]++
		}
		if colours[next] >= k {
			return nil, errors.New("there are too few colours")
		}
		done[next] = true
		for _, other := range neighbours[next] {
			blocked[other][colours[next]] = true
		}
	}
	return colours, nil
}
