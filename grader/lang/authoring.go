package lang

// Authoring is what the author's commands need for the language.
type Authoring struct{}
