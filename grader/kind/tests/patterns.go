package tests

import (
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/run"
)

// matches reports whether a pattern names the test, or a test or a subtest above it.
func matches(patterns []string, test run.Test) bool {
	names := spellings(test.Name)
	for _, name := range names {
		for part := range strings.SplitSeq(test.Subtest, "/") {
			if name += "/" + part; test.Subtest != "" {
				names = append(names, name)
			}
		}
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return match(pattern, name) })
	})
}

// splits reports whether a pattern names subtests of the test.
func splits(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		head, _, hasSubtest := strings.Cut(pattern, "/")
		return hasSubtest && matches([]string{head}, run.Test{Name: name})
	})
}

// spellings returns what a test may be called: by its class, its function or both, and
// with or without its parameters.
func spellings(name string) []string {
	function, _, _ := strings.Cut(name, "[")
	parts := strings.Split(function, ".")
	return append(parts, function, name, parts[len(parts)-1]+name[len(function):])
}

var (
	// To path.Match, a slash is no ordinary character.
	plainSlashes  = strings.NewReplacer("/", "\x00")
	plainBrackets = strings.NewReplacer("[", `\[`, "]", `\]`)
)

// match reads brackets both as a set of characters, and as those round a test's parameters.
// A space also stands for the underscore that Go puts in its place.
func match(pattern, name string) bool {
	if pattern == "*" || pattern == name {
		return true
	}
	pattern, name = plainSlashes.Replace(pattern), plainSlashes.Replace(name)
	return slices.ContainsFunc([]string{pattern, plainBrackets.Replace(pattern), strings.ReplaceAll(pattern, " ", "_")}, func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}
