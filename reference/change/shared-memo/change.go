package change

import "errors"

var shared = map[int][]int{}

// Change recurses with one memo for every list of coins.
func Change(coins []int, total int) ([]int, error) {
	best := pay(coins, total, shared)
	if best == nil {
		return nil, errors.New("the total cannot be paid")
	}
	return best, nil
}

// pay returns nil if amount cannot be paid.
func pay(coins []int, amount int, memo map[int][]int) []int {
	if amount == 0 {
		return []int{}
	}
	if best, known := memo[amount]; known {
		return best
	}
	var best []int
	for _, coin := range coins {
		if coin > amount {
			continue
		}
		rest := pay(coins, amount-coin, memo)
		if rest != nil && (best == nil || len(rest)+1 < len(best)) {
			best = append([]int{coin}, rest...)
		}
	}
	memo[amount] = best
	return best
}
