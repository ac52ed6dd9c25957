package advice

// SetEffort multiplies the bounds of the search for a counterexample. Nothing may run meanwhile.
func SetEffort(factor int) { effort = factor }
