package advice

import "time"

// SearchLonger multiplies the budget of the search for a counterexample, until it is undone.
// Nothing else may run in the meantime.
func SearchLonger(factor int) (undo func()) {
	usual := searchBudget
	searchBudget *= time.Duration(factor)
	return func() { searchBudget = usual }
}
