package hidden

import (
	"fmt"
	"slices"
)

// Check accepts any list of the given coins that pays total and is no longer than want.
func Check(coins []int, total int, got, want []int) error {
	paid := 0
	for _, coin := range got {
		if !slices.Contains(coins, coin) {
			return fmt.Errorf("there is no coin of %d", coin)
		}
		paid += coin
	}
	if paid != total {
		return fmt.Errorf("the coins add up to %d, not %d", paid, total)
	}
	if len(got) > len(want) {
		return fmt.Errorf("that is %d coins, but it can be done with %d", len(got), len(want))
	}
	return nil
}
