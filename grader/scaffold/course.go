package scaffold

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// A Course is one that exercises are being added to.
type Course struct {
	*course.Course
	IsNew    bool   // nothing of it is on disk yet
	Settings string // course.toml, as Save is to write it
}

// OpenCourse returns the course that dir lies in, or else one to start in dir in the languages.
func OpenCourse(dir string, languages []string) (*Course, error) {
	c, err := fetch.OpenAbove(dir)
	isNew := errors.Is(err, fetch.ErrNoCourse)
	if isNew {
		c, err = newCourse(dir, languages)
	}
	if err != nil {
		return nil, err
	}
	settings, err := text.Read(c.FS, course.ManifestPath, course.MaxData)
	return &Course{c, isNew, settings}, err
}

// Started tells the user of a course that is new, and is empty for any other.
func (c *Course) Started() string {
	if !c.IsNew {
		return ""
	}
	return fmt.Sprintf("Started a course in %s. Its title and languages are in %s.\n", c.Dir, course.ManifestPath)
}

var languageList = text.Pattern(`(?mi)^([ \t]*["']?languages["']?[ \t]*=[ \t]*)\[(?:#.*|[^\]#])*\]`)

// SetLanguages replaces the list of languages.
func (c *Course) SetLanguages(names []string) {
	list := languageList().FindStringSubmatchIndex(c.Settings) // a manifest that loads has one
	if list != nil && (c.IsNew || !slices.Equal(names, c.Languages)) {
		c.Settings = c.Settings[:list[3]] + course.TOML(names) + c.Settings[list[1]:]
	}
}

// Save writes course.toml, with the ids at the end of the order.
func (c *Course) Save(ids ...string) error {
	settings := c.Settings
	if ids = lists.Without(ids, c.Order); len(ids) > 0 {
		// Those that were in no order keep their places before the new ones.
		unordered := lists.Without(c.IDs[len(c.Order):], ids)
		settings = appendToOrder(settings, append(unordered, ids...))
	}
	return writeManifest(filepath.Join(c.Dir, course.ManifestPath), settings)
}
