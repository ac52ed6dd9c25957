package lang

// Editing is what a student's workspace needs for the language.
type Editing struct{}
