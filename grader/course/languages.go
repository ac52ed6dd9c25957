package course

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/command"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// Full returns those of the languages that have signatures and test files.
func (c *Course) Full(names []string) []string {
	return lists.Filter(names, func(name string) bool { return c.Lang(name).Full })
}

// MainLanguages returns the first two. A later one is needed only by those who use it,
// so that adding it to a course costs everyone else nothing.
func MainLanguages(names []string) []string { return lists.First(names, 2) }

// eitherFile names a generator or a checker in each language that it may be in.
func eitherFile(stem string) string {
	var names []string
	for _, language := range languages.Full {
		names = append(names, HelperPath(stem, language))
	}
	return strings.Join(names, " or ")
}

// HelperPath returns the path of a generator or a checker, such as hidden/check, in a language.
func HelperPath(stem string, language *lang.Language) string {
	dir, name := path.Split(stem)
	return dir + language.FileName(name)
}

// Commands tell how to build and run programs in a further language.
type Commands command.Config

// Lang describes one of the course's languages, or one that etude knows by itself.
func (c *Course) Lang(name string) *lang.Language {
	known := languages.Named(name)
	commands, overridden := c.Commands[name]
	if known != nil && !overridden {
		return known
	}
	further := command.New(name, command.Config(commands))
	if known != nil && known.Stem == nil { // or else the stub would not suit the name of its file
		further.Authoring.Stub = known.Authoring.Stub
	}
	return further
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
	return slices.ContainsFunc(languages.Full, func(l *lang.Language) bool { return strings.Contains(source, l.Reading.Unwritten) })
}
