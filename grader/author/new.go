package author

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

// New writes an exercise into the course that dir lies in, or else starts a
// course in dir. It overwrites nothing, and returns what the author is to do next.
func New(dir string, d Draft) (string, error) {
	if err := course.CheckID(d.ID); err != nil {
		return "", err
	}
	for i, language := range d.Languages {
		d.Languages[i] = strings.ToLower(strings.TrimSpace(language))
	}
	root, manifest, c, err := courseFor(dir, d.Languages)
	if err != nil {
		return "", err
	}
	if entries, _ := os.ReadDir(filepath.Join(root, "exercises", d.ID)); len(entries) > 0 {
		return "", fmt.Errorf("exercises/%s is there already; choose another id, or delete that folder and reference/%[1]s", d.ID)
	}
	s, err := newSkeleton(c, d)
	if err != nil {
		return "", err
	}
	if err := s.tryOut(manifest); err != nil {
		return "", err
	}
	var told strings.Builder
	if c.Dir == "" {
		fmt.Fprintf(&told, "Started a course in %s. Its title and languages are in %s.\n", root, course.ManifestPath)
	}
	if err := writeNew(root, s.files); err != nil {
		return "", err
	}
	// Those that were in no order keep their places before the new one.
	unordered := slices.DeleteFunc(slices.Concat(c.IDs[len(c.Order):]), func(id string) bool { return id == d.ID })
	if !slices.Contains(c.Order, d.ID) {
		manifest = appendToOrder(manifest, append(unordered, d.ID))
	}
	if err := writeManifest(root, manifest); err != nil {
		return "", err
	}
	return told.String() + s.nextSteps(), nil
}

// courseFor returns the course that dir lies in, or else the one to start
// there, which has no Dir yet.
func courseFor(dir string, languages []string) (root, manifest string, c *course.Course, err error) {
	if root, err = Root(dir); err == nil {
		if c, err = course.Open(root, kind.All); err == nil {
			manifest, err = text.Read(c.FS, course.ManifestPath, course.MaxData)
		}
		return root, manifest, c, err
	}
	if root, err = filepath.Abs(dir); err != nil {
		return "", "", nil, err
	}
	if _, err := above(root, workspace.SettingsPath); err == nil {
		return "", "", nil, errors.New("this is a student's workspace; start the course in a folder of its own")
	}
	c = &course.Course{}
	manifest, err = startManifest(&c.Manifest, filepath.Base(root), languages)
	return root, manifest, c, err
}

// writeManifest replaces course.toml, with the line ends that it had.
func writeManifest(root, manifest string) error {
	path := filepath.Join(root, course.ManifestPath)
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return writeNew(root, map[string]string{course.ManifestPath: manifest})
	} else if err != nil {
		return err
	}
	if strings.Contains(string(old), "\r\n") {
		manifest = strings.ReplaceAll(manifest, "\n", "\r\n")
	}
	return disk.Replace(path, []byte(manifest))
}

// writeNew writes the files that are not there yet.
func writeNew(root string, files map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := disk.Create(filepath.Join(root, name), files[name]); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// tryOut loads the skeleton as a course of its own, so that a draft that the
// loader would refuse leaves nothing behind.
func (s *skeleton) tryOut(manifest string) error {
	dir, err := os.MkdirTemp("", "etude-new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	files := maps.Clone(s.files)
	files[course.ManifestPath] = manifest
	for _, id := range s.course.Order {
		files["exercises/"+id+"/.keep"] = ""
	}
	if err := writeNew(dir, files); err != nil {
		return err
	}
	c, err := course.Open(dir, kind.All)
	if err == nil {
		_, err = c.Exercise(s.ID)
	}
	if err != nil {
		return errors.New(strings.Replace(err.Error(), "exercises/"+s.ID+"/exercise.toml: ", "--", 1))
	}
	return nil
}

func (s *skeleton) nextSteps() string {
	told := fmt.Sprintf("Wrote exercises/%s and reference/%[1]s. Next:\n", s.ID)
	for i, step := range append(s.steps, [2]string{"etude verify " + s.ID, "Run this to prove it sound; with --watch, at every save."}) {
		told += fmt.Sprintf("\n  %d. %s\n     %s\n", i+1, strings.ReplaceAll(step[0], "\n", "\n     "), step[1])
	}
	return told
}
