package lang

// Reading is what can be told of a source without building it.
type Reading struct{}
