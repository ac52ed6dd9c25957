package change

import "errors"

// Change returns the fewest coins that add up to total. It solves every
// smaller amount first, so each amount is worked out only once.
func Change(coins []int, total int) ([]int, error) {
	// No answer has more than total coins, so this count means "cannot be paid".
	impossible := total + 1
	fewest := make([]int, total+1) // how many coins each amount needs
	last := make([]int, total+1)   // one coin of that best answer
	for amount := 1; amount <= total; amount++ {
		fewest[amount] = impossible
		for _, coin := range coins {
			if coin <= amount && fewest[amount-coin]+1 < fewest[amount] {
				fewest[amount] = fewest[amount-coin] + 1
				last[amount] = coin
			}
		}
	}
	if fewest[total] == impossible {
		return nil, errors.New("the total cannot be paid")
	}

	var used []int
	for left := total; left > 0; left -= last[left] {
		used = append(used, last[left])
	}
	return used, nil
}
