package change

import (
	"errors"
	"slices"
)

// Change always takes the largest coin that fits.
func Change(coins []int, total int) ([]int, error) {
	slices.Sort(coins)
	var used []int
	for _, coin := range slices.Backward(coins) {
		for coin <= total {
			used = append(used, coin)
			total -= coin
		}
	}
	if total > 0 {
		return nil, errors.New("the total cannot be paid")
	}
	return used, nil
}
