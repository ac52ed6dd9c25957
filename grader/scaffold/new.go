// Package scaffold is `etude new`: it starts an exercise, and a course if there is none.
package scaffold

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/workspace"
)

// A Draft is what is known of an exercise before it is written. Only the id is
// required, and a signature where the kind takes one.
type Draft struct {
	ID, Title, Chapter string
	Kind, Compare      string
	Signature, Types   string
	Observe, Raises    []string
	Languages          []string
	Files, Packages    []string
	Given              []string // paths of files to copy, or names of ones yet to be written
	Helpers            string   // the language of the generator and the checker
	Speed              bool     // with a speed group
	From               string   // the path of a solution, to be the reference

	reference course.File
}

// New writes an exercise into the course that dir lies in, or else starts a
// course in dir. It overwrites nothing, and returns what the author is to do next.
func New(dir string, d Draft) (told string, err error) {
	if err := course.CheckID(d.ID); err != nil {
		return "", err
	}
	for i, language := range d.Languages {
		d.Languages[i] = strings.ToLower(strings.TrimSpace(language))
	}
	if d.From != "" {
		if err := d.readReference(); err != nil {
			return "", err
		}
	}
	c, err := OpenCourse(dir, d.startLanguages())
	if err != nil {
		return "", err
	}
	if entries, _ := os.ReadDir(filepath.Join(c.Dir, "exercises", d.ID)); len(entries) > 0 {
		return "", fmt.Errorf("exercises/%s is there already; choose another id, or delete that folder and reference/%[1]s", d.ID)
	}
	s, err := newSkeleton(c.Course, d)
	if err != nil {
		return "", err
	}
	if err := disk.CreateAll(c.Dir, s.files); err != nil {
		return "", err
	}
	if err := c.Save(d.ID); err != nil {
		return "", err
	}
	s.todo("Run this to prove it sound; with --watch, at every save.", "etude verify "+d.ID)
	return fmt.Sprintf("%sWrote exercises/%s and reference/%[2]s. Next:\n%s", c.Started(), d.ID, strings.Join(s.steps, "")), nil
}

// newCourse returns the course to start in dir. Nothing of it is on disk yet.
func newCourse(dir string, languages []string) (*course.Course, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for above := range disk.Upwards(dir) {
		if disk.Exists(above, workspace.SettingsPath) {
			return nil, errors.New("this is a student's workspace; start the course in a folder of its own")
		}
	}
	manifest, err := startManifest(filepath.Base(dir), languages)
	if err != nil {
		return nil, err
	}
	c, err := course.Load(fstest.MapFS{course.ManifestPath: {Data: []byte(manifest)}}, kind.All)
	if err == nil {
		c.Dir = dir
	}
	return c, err
}
