// Package languages lists the languages that etude knows by itself.
package languages

import (
	"slices"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/cc"
	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/lang/java"
	"example.com/etude/grader/lang/python"
)

var (
	// All are those languages.
	All = List{golang.Language, python.Language, java.Language, cc.C, cc.CPP}
	// Full are those that have signatures, generators and checkers.
	Full = lists.Filter(All, func(l *lang.Language) bool { return l.Full })
	// Standard are those that run test files too. A new course offers them, in this order, and
	// no course can replace them with commands of its own.
	Standard = lists.Filter(Full, func(l *lang.Language) bool { return l.Testing.IsTestFile != nil })
)

// A List is some languages.
type List []*lang.Language

// Names returns their names.
func (list List) Names() (names []string) {
	for _, language := range list {
		names = append(names, language.Name)
	}
	return names
}

// Has reports whether one of them has the name.
func (list List) Has(name string) bool { return slices.Contains(list, Named(name)) }

// Named returns the language of that name, or nil.
func Named(name string) *lang.Language {
	for _, language := range All {
		if language.Name == name {
			return language
		}
	}
	return nil
}
