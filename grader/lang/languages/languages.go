// Package languages lists the languages that etude knows by itself.
package languages

import (
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/lang/python"
)

// All are those languages, in the order in which a new course offers them.
var All = []*lang.Language{golang.Language, python.Language}

// Named returns the language of that name, or nil.
func Named(name string) *lang.Language {
	for _, language := range All {
		if language.Name == name {
			return language
		}
	}
	return nil
}

// Names returns the names of All.
func Names() (names []string) {
	for _, language := range All {
		names = append(names, language.Name)
	}
	return names
}
