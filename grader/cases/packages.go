package cases

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
)

// Packages finds the installed packages that an exercise's code in a language may import.
// A solution may read all that they hold, so none may hold a secret or be part of one.
func (m *Maker) Packages(ctx context.Context, e *course.Exercise, language string) (lang.Installed, error) {
	finder, ok := m.Runner.Builder(e.Course.Lang(language)).(lang.PackageFinder)
	if !ok || len(e.Packages) == 0 {
		return lang.Installed{}, nil
	}
	found, err := finder.Packages(ctx, e.Packages)
	if err != nil {
		return found, err
	}
	var answers []string
	if c := e.Course; c.Dir != "" && !c.Pack { // the course's folder may well hold a virtual environment
		answers = []string{filepath.Join(c.Dir, "reference"), filepath.Join(c.Dir, "exercises"), c.CopyOf}
	}
	// The temporary folder has the other solutions that are running.
	for _, secret := range slices.Concat(answers, m.Secrets, []string{m.Runner.Cache.Dir, os.TempDir()}) {
		for _, path := range found.Read {
			if holds(path, secret) || slices.Contains(answers, secret) && holds(secret, path) {
				return found, fmt.Errorf("a package at %s would let solutions read what is in %s; install a copy of it elsewhere, and not as an editable one", path, secret)
			}
		}
	}
	return found, nil
}

// holds reports whether a path is, or lies below, a folder.
func holds(folder, path string) bool {
	if path == "" {
		return false
	}
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return false
	}
	for above := range disk.Upwards(path) {
		if disk.Same(folder, above) {
			return true
		}
	}
	return false
}
