package lang

// Phrases are the language's own words in verdicts and advice.
type Phrases struct {
	// NoResult explains a result of nothing, where a function can end without one.
	NoResult string
	// NoResultFrom explains calls whose result is nothing, by a text that a line with one holds.
	NoResultFrom map[string]string
	// Set names a collection that finds an item at once, if that is not "a set".
	Set string
	// Adds is a regular expression for code that adds to a list or a queue. One of its groups has that one's name.
	Adds string
	// UnboundedCache is a sentence on how to lift the limit of the library's cache of results, if there is one.
	UnboundedCache string
	// KeptState gives examples of what a solution may keep between calls.
	KeptState string
	// Keeps and Stores are regular expressions, which spare advice a process where that is slow to start. Unless
	// a source matches the first it keeps nothing between calls, and unless it matches the second it has no memo.
	Keeps, Stores string
	// Chance lists what the language leaves to chance, beyond random numbers.
	Chance []Chance
}

// A Chance is something that can differ from run to run.
type Chance struct {
	Sign   string // text that a source holds if it may depend on it
	Name   string // to follow "depends on"
	Remedy string // a sentence
	// Applies, unless it is nil, takes a closer look at the files of a source that has the sign.
	Applies func(texts []string) bool
}
