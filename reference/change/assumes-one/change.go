package change

import "slices"

// Change starts each amount from coins of 1, whether or not there are any.
func Change(coins []int, total int) ([]int, error) {
	best := make([][]int, total+1)
	for amount := range best {
		best[amount] = slices.Repeat([]int{1}, amount)
		for _, coin := range coins {
			if coin <= amount && len(best[amount-coin])+1 < len(best[amount]) {
				best[amount] = append([]int{coin}, best[amount-coin]...)
			}
		}
	}
	return best[total], nil
}
