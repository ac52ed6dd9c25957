package author

import (
	"errors"
	"path/filepath"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/kind"
)

// ErrNoCourse says that a folder does not lie in a course.
var ErrNoCourse = errors.New("this folder is in no course (it has no " + course.ManifestPath + "); `etude new` starts one, and -C names another folder")

// Root returns the folder of the course that dir lies in.
func Root(dir string) (string, error) { return above(dir, course.ManifestPath) }

// above returns the nearest folder from dir upwards that holds the path.
func above(dir, path string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for dir := range disk.Upwards(dir) {
		if disk.Exists(dir, path) {
			return dir, nil
		}
	}
	return "", ErrNoCourse
}

// Open loads the course that dir lies in.
func Open(dir string) (*course.Course, error) {
	root, err := Root(dir)
	if err != nil {
		return nil, err
	}
	return course.Open(root, kind.All)
}
