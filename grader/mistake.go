package grader

// A Mistake is one way in which a solution goes wrong. It tells of hidden cases, and so is for staff alone.
type Mistake struct {
	// Key is the same for solutions that go wrong in the same way.
	Key     string  `json:"key"`
	Verdict Verdict `json:"verdict"`
	// Title is true of every solution with the key.
	Title string `json:"title"`
	// Exact, if set, is the title with this solution's own names and numbers.
	Exact string `json:"exact,omitempty"`
	// Example is a call on which this solution makes the mistake.
	Example *Detail `json:"example,omitempty"`
}
