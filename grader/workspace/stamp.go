package workspace

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
)

// Stamp changes when the workspace is updated, or when something in the course
// does that bears on an exercise. It reads no file, so it can be taken often.
func (w *Workspace) Stamp(id string) string {
	var stamp strings.Builder
	note := func(path string) { stamp.WriteString(disk.Stamp(path)) }
	note(w.path(SettingsPath))
	if w.Course.Dir == "" || w.origin.Revision != "" {
		return stamp.String() // the built-in course and fetched ones stay as they are
	}
	note(filepath.Join(w.Course.Dir, "exercises"))
	note(filepath.Join(w.Course.Dir, course.ManifestPath))
	for _, name := range slices.Sorted(maps.Values(w.Course.LessonPaths)) {
		note(filepath.Join(w.Course.Dir, name))
	}
	var solutions []string
	if w.InPlace {
		solutions = w.SolutionPaths(id)
		for _, language := range w.Course.Languages {
			solutions = append(solutions, w.Course.SolutionPath(id, language))
		}
	}
	for _, dir := range []string{"exercises/" + id, "reference/" + id} {
		_ = fs.WalkDir(w.Course.FS, dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && disk.IsScratch(name) { // such as Jupyter's checkpoints
				return fs.SkipDir
			}
			if err == nil && !entry.IsDir() && !disk.IsScratch(name) && !slices.Contains(solutions, name) {
				note(filepath.Join(w.Course.Dir, name))
			}
			return nil // what cannot be read is absent from the stamp
		})
	}
	return stamp.String()
}
