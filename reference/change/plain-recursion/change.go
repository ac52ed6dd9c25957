package change

import "errors"

// Change tries every coin at every turn and remembers nothing.
func Change(coins []int, total int) ([]int, error) {
	best := pay(coins, total)
	if best == nil {
		return nil, errors.New("the total cannot be paid")
	}
	return best, nil
}

// pay returns nil if amount cannot be paid.
func pay(coins []int, amount int) []int {
	if amount == 0 {
		return []int{}
	}
	var best []int
	for _, coin := range coins {
		if coin > amount {
			continue
		}
		rest := pay(coins, amount-coin)
		if rest != nil && (best == nil || len(rest)+1 < len(best)) {
			best = append([]int{coin}, rest...)
		}
	}
	return best
}
