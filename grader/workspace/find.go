package workspace

import (
	"errors"
	"os"
	"path/filepath"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
)

// ErrNone says that a folder belongs to no workspace and no course.
var ErrNone = errors.New("there is no workspace here; go into yours, or run `etude` to start one in ./practice")

// A Location is where the student's commands act.
type Location struct {
	Dir    string // the workspace's top folder
	Exists bool   // Dir is a workspace already
	Course string // the course folder that was found in place of a workspace, if any
}

// Find looks for the workspace that serves a folder: the one around it, or the
// practice folder of the course around it, or else its own practice folder.
func Find(from string) (Location, error) {
	from, err := filepath.Abs(from)
	if err != nil {
		return Location{}, err
	}
	// A link into a workspace has other parents than the folder that it leads to.
	for _, start := range []string{resolve(from), from} {
		for dir := range disk.Upwards(start) {
			if Is(dir) {
				return Location{Dir: dir, Exists: true}, nil
			}
			if course.Is(dir) && filepath.Base(filepath.Dir(dir)) != StateDir {
				return practiceIn(dir, resolve(dir)), nil
			}
		}
	}
	return practiceIn(from, ""), nil
}

func practiceIn(dir, courseDir string) Location {
	dir = filepath.Join(dir, Practice)
	return Location{Dir: dir, Exists: Is(dir), Course: courseDir}
}

// Is reports whether dir is the top folder of a workspace.
func Is(dir string) bool {
	return disk.Exists(filepath.Join(dir, SettingsPath)) || course.HasPack(dir)
}

// Top returns the folder whose solutions are meant from a folder, where the
// course is named apart. The nearest folder with exercises in it counts, so that
// no file among somebody's work can point elsewhere. Only a course folder leads
// on to its practice folder, unless inPlace is set.
func Top(from string, inPlace bool) (string, error) {
	from, err := filepath.Abs(from)
	if err != nil {
		return "", err
	}
	for dir, last := from, ""; dir != last; last, dir = dir, filepath.Dir(dir) {
		if !disk.Exists(filepath.Join(dir, "exercises")) {
			continue
		}
		// Above from, only a folder that plainly holds it: not a neighbour's work.
		if dir != from && filepath.Base(last) != "exercises" && !Is(dir) {
			break
		}
		practice, err := os.Lstat(filepath.Join(dir, Practice))
		if !inPlace && course.Is(dir) && err == nil && practice.IsDir() && Is(filepath.Join(dir, Practice)) {
			return filepath.Join(dir, Practice), nil
		}
		return dir, nil
	}
	return from, nil
}
