package change

import "errors"

// Change keeps the best list for every amount, and improves them one coin at a time.
func Change(coins []int, total int) ([]int, error) {
	best := map[int][]int{0: {}}
	for _, coin := range coins {
		for amount := coin; amount <= total; amount++ {
			rest, payable := best[amount-coin]
			if old, known := best[amount]; payable && (!known || len(rest) < len(old)) {
				best[amount] = append([]int{coin}, rest...)
			}
		}
	}
	used, payable := best[total]
	if !payable {
		return nil, errors.New("the total cannot be paid")
	}
	return used, nil
}
