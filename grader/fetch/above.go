package fetch

import (
	"errors"
	"path/filepath"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/kind"
)

// ErrNoCourse says that a folder does not lie in a course.
var ErrNoCourse = errors.New("this folder is in no course (it has no " + course.ManifestPath + "); `etude new` starts one, and -C names another folder")

// RootAbove returns the top folder of the course that dir lies in.
func RootAbove(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for dir := range disk.Upwards(dir) {
		if course.Is(dir) {
			return dir, nil
		}
	}
	return "", ErrNoCourse
}

// OpenAbove loads the course that dir lies in.
func OpenAbove(dir string) (*course.Course, error) {
	root, err := RootAbove(dir)
	if err != nil {
		return nil, err
	}
	return course.Open(root, kind.All)
}
