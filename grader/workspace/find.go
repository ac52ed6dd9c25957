package workspace

import (
	"errors"
	"path/filepath"

	"example.com/etude/grader/course"
)

// ErrNone says that a folder belongs to no workspace and no course.
var ErrNone = errors.New("there is no workspace here; go into yours, or run `etude` to start one in ./practice")

// A Site is where the student's commands act.
type Site struct {
	Dir    string // the workspace's top folder
	Made   bool   // Dir is a workspace already
	Course string // the course folder that was found in place of a workspace, if any
}

// Find looks for the workspace that serves a folder: the one around it, or the
// practice folder of the course around it, or else its own practice folder.
func Find(from string) (Site, error) {
	from, err := filepath.Abs(from)
	if err != nil {
		return Site{}, err
	}
	// A link into a workspace has other parents than the folder that it leads to.
	resolved, err := filepath.EvalSymlinks(from)
	if err != nil {
		return Site{}, err
	}
	for _, dir := range []string{from, resolved} {
		for last := ""; dir != last; last, dir = dir, filepath.Dir(dir) {
			if isWorkspace(dir) {
				return Site{Dir: dir, Made: true}, nil
			}
			if holdsCourse(dir) && filepath.Base(filepath.Dir(dir)) != StateDir {
				return practiceIn(dir, dir), nil
			}
		}
	}
	return practiceIn(from, ""), nil
}

func practiceIn(dir, courseDir string) Site {
	dir = filepath.Join(dir, Practice)
	return Site{Dir: dir, Made: isWorkspace(dir), Course: courseDir}
}

func isWorkspace(dir string) bool {
	return exists(filepath.Join(dir, SettingsPath)) || holdsCourse(filepath.Join(dir, course.PackDir))
}

func holdsCourse(dir string) bool { return exists(filepath.Join(dir, course.ManifestPath)) }
