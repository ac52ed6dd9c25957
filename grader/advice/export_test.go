package advice

import "time"

// On a busy machine the clock would end a search before its budget does.
func init() { usualPatience = 10 * time.Minute }

// SetEffort multiplies the bounds of the search for a counterexample. Nothing may run meanwhile.
func SetEffort(factor int) { effort = factor }
