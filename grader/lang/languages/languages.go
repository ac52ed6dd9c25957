// Package languages lists the languages that etude knows by itself.
package languages

import (
	"slices"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/cc"
	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/lang/java"
	"example.com/etude/grader/lang/python"
)

// All are those languages.
var All = []*lang.Language{golang.Language, python.Language, java.Language, cc.C, cc.CPP}

// Standard are those that serve every kind of exercise. A new course offers them, in this
// order, and no course can replace them with commands of its own.
var Standard = slices.DeleteFunc(slices.Clone(All), func(l *lang.Language) bool { return l.IsTestFile == nil })

// IsStandard reports whether one of Standard has the name.
func IsStandard(name string) bool { return slices.Contains(Standard, Named(name)) }

// Full are those that have signatures, generators and checkers.
var Full = slices.DeleteFunc(slices.Clone(All), func(l *lang.Language) bool { return !l.Full })

// Named returns the language of that name, or nil.
func Named(name string) *lang.Language {
	for _, language := range All {
		if language.Name == name {
			return language
		}
	}
	return nil
}

// Names returns the names of Full.
func Names() []string { return NamesOf(Full) }

// NamesOf returns the names of some languages.
func NamesOf(list []*lang.Language) (names []string) {
	for _, language := range list {
		names = append(names, language.Name)
	}
	return names
}
