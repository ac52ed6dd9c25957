package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/course"
)

// Stamp changes when the workspace is updated, or when something in the course
// does that bears on an exercise. It reads no file, so it can be taken often.
func (w *Workspace) Stamp(id string) string {
	var stamp strings.Builder
	note := func(path string) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	note(w.path(SettingsPath))
	if w.Course.Dir == "" || w.origin.Revision != "" {
		return stamp.String() // the built-in course and fetched ones stay as they are
	}
	note(filepath.Join(w.Course.Dir, "exercises"))
	note(filepath.Join(w.Course.Dir, course.ManifestPath))
	var solutions []string
	for _, language := range w.Course.Languages {
		if w.InPlace {
			solutions = append(solutions, w.Course.SolutionPath(id, language))
		}
	}
	for _, dir := range []string{"exercises/" + id, "reference/" + id} {
		_ = fs.WalkDir(w.Course.FS, dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !isScratch(entry.Name()) && !slices.Contains(solutions, name) {
				note(filepath.Join(w.Course.Dir, name))
			}
			return nil // what cannot be read is absent from the stamp
		})
	}
	return stamp.String()
}

// isScratch reports whether a file is named as editors and Python name their own.
func isScratch(name string) bool {
	return strings.ContainsAny(name[:1], ".#") || strings.HasSuffix(name, "~") || slices.Contains([]string{".tmp", ".swp", ".bak", ".pyc"}, filepath.Ext(name))
}
