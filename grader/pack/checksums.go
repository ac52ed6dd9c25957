package pack

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

// checksumsFile lies in a pack's course, which the next pack replaces whole. It tells
// etude's files there from a person's.
const checksumsFile = ".checksums"

func checksum(name, content string) string {
	return workspace.Fingerprint(content) + " " + name + "\n"
}

func checksums(files map[string]string) string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		lines.WriteString(checksum(name, files[name]))
	}
	return lines.String()
}

// checkUnedited finds a file that was changed or added in a pack's course. A pack
// without checksums passes.
func checkUnedited(files fs.FS) error {
	known, _ := fs.ReadFile(files, checksumsFile)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || known == nil || entry.IsDir() || disk.IsScratch(name) {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err == nil && !strings.Contains(text.Decode(known), checksum(name, string(content))) {
			err = fmt.Errorf("has been worked in: etude did not write %s/%s as it is", course.PackDir, name)
		}
		return err
	})
}
