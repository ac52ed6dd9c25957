package golang

import (
	"example.com/etude/grader/lang"
)

// Language is Go.
var Language = &lang.Language{
	Name: "go", Title: "Go", Extension: ".go", Style: style,
	Full:       true,
	NewBuilder: newBuilder,
	// Code that uses maps and allocates takes 25 to 75 million a second, and plain loops 400 million or more.
	StepsPerSecond: 100_000_000,
	IsTestFile:     isTestFile,
	Unwritten:      `panic("not implemented`,
	Chance: []lang.Chance{
		{Sign: "map[", Name: "the order of a loop over a map", Remedy: "Go shuffles that order, so sort the keys or break ties by a rule."},
		{Sign: "select {", Name: "the case that a select takes", Remedy: "Go picks any case that is ready."},
	},
	Set:       "a map used as a set",
	Debug:     debug,
	KeptState: "a global memo",
	Reading:   reading, Editing: editing, Authoring: authoring, Rules: rules,
}
