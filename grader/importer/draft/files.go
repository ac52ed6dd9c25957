package draft

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// ReadOptional returns a text file, or "" if there is none.
func ReadOptional(files fs.FS, name string) (string, error) {
	content, err := text.Read(files, name, course.MaxSource)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return content, err
}

// IsDir reports whether there is a folder, or a link to one.
func IsDir(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	return err == nil && info.IsDir()
}

// List returns the paths of what is in a folder, if there is one, without dot files.
func List(files fs.FS, dir string) (paths []string, err error) {
	entries, err := fs.ReadDir(files, dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if name := entry.Name(); name[0] != '.' && name != "__pycache__" {
			paths = append(paths, path.Join(dir, name))
		}
	}
	return paths, err
}

// ReadTree returns the files in a folder and below it, byte for byte, by their paths from it.
func ReadTree(files fs.FS, dir string) (map[string]string, error) {
	tree := map[string]string{}
	return tree, fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir {
			return err
		}
		if skip := entry.Name()[0] == '.' || entry.Name() == "__pycache__"; skip && entry.IsDir() {
			return fs.SkipDir
		} else if skip || entry.IsDir() {
			return nil
		}
		tree[strings.TrimPrefix(name, dir+"/")], err = ReadBytes(files, name)
		return err
	})
}

// ReadBytes returns a file that need not be text.
func ReadBytes(files fs.FS, name string) (string, error) {
	if info, err := fs.Stat(files, name); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() || info.Size() > course.MaxData {
		return "", errors.New(name + ": not a regular file of at most " + text.Bytes(course.MaxData))
	}
	content, err := fs.ReadFile(files, name)
	return string(content), err
}

var licenceName = text.Pattern(`(?i)^(licen[cs]e|copying)(\.(md|txt))?$`)

// FindLicence returns the text of the nearest licence file in a folder or above it, and that folder.
func FindLicence(files fs.FS, dir string) (licence, folder string, err error) {
	for ; ; dir = path.Dir(dir) {
		paths, err := List(files, dir)
		for _, name := range paths {
			if licenceName().MatchString(path.Base(name)) && !IsDir(files, name) {
				licence, err = ReadOptional(files, name)
				return licence, dir, err
			}
		}
		if err != nil || dir == "." {
			return "", dir, err
		}
	}
}

var notInID = text.Pattern(`[^a-z0-9]+`)

// ID makes an exercise's id, or a plain file name, of any name.
func ID(name string) string {
	id := strings.Trim(notInID().ReplaceAllString(strings.ToLower(name), "-"), "-")
	return strings.TrimRight(id[:min(len(id), 64)], "-")
}
