// Package golang builds Go solutions. It calls the compiler and the linker
// directly, since the go command takes longer to plan a build than they take
// to do it.
package golang

import (
	_ "embed"

	"example.com/etude/grader/lang"
)

//go:embed setup.sh
var bundleSetup string

// Language is Go.
var Language = &lang.Language{
	Name: "go", Title: "Go", Extension: ".go", Style: style,
	Full:       true,
	NewBuilder: newBuilder,
	// Code that uses maps and allocates takes 25 to 75 million a second, and plain loops 400 million or more.
	StepsPerSecond: 100_000_000,
	Testing:        lang.Testing{IsTestFile: isTestFile},
	Phrases: lang.Phrases{
		Chance: []lang.Chance{
			{Sign: "map[", Applies: mayLoopOverMap, Name: "the order of a loop over a map", Remedy: "Go shuffles that order, so sort the keys or break ties by a rule."},
			{Sign: "select {", Name: "the case that a select takes", Remedy: "Go picks any case that is ready."},
		},
		Adds:      `(\w+)(?: = append|\.Push(?:Back|Front))\(|heap\.Push\(&?(\w+)`,
		Set:       "a map used as a set",
		KeptState: "a global memo",
	},
	Bundling: lang.Bundling{Setup: bundleSetup, WithUsualImports: withUsualImports},
	Reading:  reading, Editing: editing, Authoring: authoring, Rules: rules,
}
