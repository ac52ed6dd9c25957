// Package draft is what the reader of an outside format hands to the importer: exercises
// whose solutions are yet to be tried, and whose limits are yet to be set.
package draft

import (
	"fmt"
	"io/fs"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

// A Format finds the exercises of which a folder is the top, if it is in that format.
// The folder is "." or a path in files, and name is what it is called.
type Format func(files fs.FS, dir, name string) ([]Entry, error)

// An Entry is an exercise that has been found, and not yet read.
type Entry struct {
	ID string
	// Language is set if the exercise is for one alone, and may have a namesake for another.
	Language string
	// Read is given the id that it gets in the course. An error leaves it out.
	Read func(id string) (*Exercise, error)
}

// An Exercise is a draft of one.
type Exercise struct {
	Title, Chapter string
	Kind           string
	Statement      string
	Hints          []string
	Refactoring    bool
	// Keys are further lines for the top of exercise.toml, and Tables those for its end.
	Keys, Tables string
	// Limits are raised where the right solutions need that. A time of 0 is derived from those.
	Limits course.Limits
	// TimeFactor is the least ratio of a derived time to that of the slowest right solution.
	TimeFactor float64

	Groups []Group           // none, for the kind's one group
	Files  map[string]string // by their paths from the exercise's folder, but for the stubs
	// Languages are those that it could be offered in, the best first.
	Languages []Language
	Solutions []Solution

	Credit  Credit
	LeftOut []Omission
	Notes   []string
}

// A Language is how an exercise starts in one.
type Language struct {
	Name  string
	Stubs map[string]string // by file name
}

// A Group is a [[group]] of tests.toml.
type Group struct {
	Name    string
	Points  float64
	Partial bool
	Files   []string
	Tests   []string
}

// A Solution becomes a reference or a known attempt.
type Solution struct {
	Name     string // of its folder, as an attempt
	Origin   string // its path in the source
	Language string
	Files    map[string]string // by the names of the stubs
	// Verdicts are those that the source allows it, the likeliest first. With only Pass it is right.
	Verdicts []grader.Verdict
}

// IsRight reports whether the source says that it passes.
func (s Solution) IsRight() bool { return len(s.Verdicts) == 1 && s.Verdicts[0] == grader.Pass }

// Credit says who made an exercise, and on what terms.
type Credit struct {
	Lines []string // in Markdown, as in "Authors: ..."
	// Licence is the text of the terms, if there is one, and Work names all that they cover.
	Licence, Work string
}

// Add adds a line, unless it has no content.
func (c *Credit) Add(label, content string) {
	if content != "" {
		c.Lines = append(c.Lines, label+": "+content)
	}
}

// An Omission is a part of an exercise that is left out.
type Omission struct{ What, Why string }

// Omit records that a part is left out.
func (e *Exercise) Omit(what, why string, args ...any) {
	e.LeftOut = append(e.LeftOut, Omission{what, fmt.Sprintf(why, args...)})
}

// Seconds returns a time limit, within what a course allows.
func Seconds(seconds float64) course.Duration {
	return course.Duration(min(max(seconds, 0.01), 600) * float64(time.Second))
}
