package course

import (
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

// The languages that etude knows by itself.
const (
	Go     = "go"
	Python = "python"
)

// IsCounted reports whether a language is one of those. Only they have
// signatures, test files and a count of steps.
func IsCounted(language string) bool { return language == Go || language == Python }

// Counted returns those of the languages that are counted.
func Counted(languages []string) []string {
	return slices.DeleteFunc(slices.Clone(languages), func(language string) bool { return !IsCounted(language) })
}

// Languages returns those of the languages in which the kind can be solved.
func (k Kind) Languages(languages []string) []string {
	if k == Program {
		return slices.Clone(languages)
	}
	return Counted(languages)
}

// Commands tell how to build and run programs in a further language.
type Commands struct {
	Extension string   `toml:"extension"`
	Build     string   `toml:"build,omitempty"`
	Run       string   `toml:"run"`
	Read      []string `toml:"read,omitempty"`      // folders beyond the system's that the commands need
	Processes bool     `toml:"processes,omitempty"` // the run command starts further processes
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
func (c *Course) Extension(language string) string {
	switch language {
	case Go:
		return ".go"
	case Python:
		return ".py"
	}
	return "." + strings.TrimPrefix(c.Commands[language].Extension, ".")
}

// FileName returns the name of an exercise's solution file in a language.
func (c *Course) FileName(id, language string) string {
	return strings.ReplaceAll(id, "-", "_") + c.Extension(language)
}

// SolutionPath returns where a solution lies in a workspace, as its stub does
// in the course.
func (c *Course) SolutionPath(id, language string) string {
	return "exercises/" + id + "/" + c.FileName(id, language)
}

// HasMarker reports whether a source still has a stub's mark for what is not implemented.
func HasMarker(source string) bool {
	return strings.Contains(source, `panic("not implemented`) || strings.Contains(source, "raise NotImplementedError")
}
