package change

import (
	"errors"
	"slices"
)

// Change decides how many of each coin to take, with a memo on the coin and the amount left.
func Change(coins []int, total int) ([]int, error) {
	memo := map[[2]int][]int{}
	var pay func(i, amount int) []int
	pay = func(i, amount int) []int {
		if amount == 0 {
			return []int{}
		}
		best, known := memo[[2]int{i, amount}]
		if known || i == len(coins) {
			return best
		}
		for n := range amount/coins[i] + 1 {
			rest := pay(i+1, amount-n*coins[i])
			if rest != nil && (best == nil || n+len(rest) < len(best)) {
				best = append(slices.Repeat(coins[i:i+1], n), rest...)
			}
		}
		memo[[2]int{i, amount}] = best
		return best
	}
	if best := pay(0, total); best != nil {
		return best, nil
	}
	return nil, errors.New("the total cannot be paid")
}
