package hidden

import "fmt"

// Check accepts any list of the k colours, one for each country, in which neighbours differ.
func Check(neighbours [][]int, k int, got, want []int) error {
	if len(got) != len(neighbours) {
		return fmt.Errorf("the list has length %d, not %d", len(got), len(neighbours))
	}
	for country, colour := range got {
		if colour < 0 || colour >= k {
			return fmt.Errorf("country %d has colour %d, but the colours are 0 to %d", country, colour, k-1)
		}
		for _, other := range neighbours[country] {
			if got[other] == colour {
				return fmt.Errorf("the neighbours %d and %d both have colour %d", country, other, colour)
			}
		}
	}
	return nil
}
