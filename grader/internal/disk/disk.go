// Package disk holds the few ways in which etude looks at and writes a user's files.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Exists reports whether there is something at the path that the parts join to.
func Exists(parts ...string) bool {
	_, err := os.Stat(filepath.Join(parts...))
	return err == nil
}

// Same reports whether two paths lead to one file or folder, which exists.
func Same(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Upwards yields an absolute path, and then each folder above it.
func Upwards(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := path; yield(dir) && dir != filepath.Dir(dir); {
			dir = filepath.Dir(dir)
		}
	}
}

// Stamp changes when the file at path does. It is empty if there is none.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
}

// IsScratch reports whether a file or a folder is named as editors and Python
// name their own.
func IsScratch(path string) bool {
	name := filepath.Base(path)
	return strings.ContainsAny(name[:1], ".#") || strings.HasSuffix(name, "~") || name == "__pycache__" ||
		slices.Contains([]string{".tmp", ".swp", ".bak", ".pyc"}, filepath.Ext(name))
}

// Create writes a new file, and the folders above it. If the file is there
// already, the error is fs.ErrExist.
func Create(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

// CreateAll writes those of the files, by their paths from dir, that are not there yet.
func CreateAll(dir string, files map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := Create(filepath.Join(dir, name), files[name]); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
