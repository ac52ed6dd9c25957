package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/command"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// The languages that etude knows by itself.
const (
	Go     = "go"
	Python = "python"
)

// IsCounted reports whether a language has signatures, test files and a count of steps.
func IsCounted(language string) bool {
	known := languages.Named(language)
	return known != nil && known.Counted()
}

// Counted returns those of the languages that are counted.
func Counted(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(language string) bool { return !IsCounted(language) })
}

// Languages returns those of the languages in which the kind can be solved.
func (k Kind) Languages(names []string) []string {
	if k == Program {
		return slices.Clone(names)
	}
	return Counted(names)
}

// Commands tell how to build and run programs in a further language.
type Commands command.Config

// Lang describes one of the course's languages, or one that etude knows by itself.
func (c *Course) Lang(name string) *lang.Language {
	return cmp.Or(languages.Named(name), c.further[name])
}

// Language returns the course's name for a language that the user chose, or ""
// if they chose none.
func (c *Course) Language(chosen string) (string, error) {
	language := strings.ToLower(chosen)
	if language != "" && !slices.Contains(c.Languages, language) {
		return "", fmt.Errorf("the course does not come in %q; %s", chosen, text.Suggest(chosen, c.Languages))
	}
	return language, nil
}

// Extension returns the ending, with its dot, of source files in a language.
func (c *Course) Extension(language string) string { return c.Lang(language).Extension }

// FileName returns the name of an exercise's solution file in a language.
func (c *Course) FileName(id, language string) string { return c.Lang(language).FileName(id) }

// SolutionPath returns where a solution lies in a workspace, as its stub does
// in the course.
func (c *Course) SolutionPath(id, language string) string {
	return "exercises/" + id + "/" + c.FileName(id, language)
}

// HasMarker reports whether a source still has a stub's mark for what is not implemented.
func HasMarker(source string) bool {
	return slices.ContainsFunc(languages.All, func(l *lang.Language) bool { return strings.Contains(source, l.Unwritten) })
}
