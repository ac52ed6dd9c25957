package program

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// inputFiles makes a case of each file that the group's patterns name. A file
// of the same name ending in .out is its written answer.
func inputFiles(e *course.Exercise, w course.WrittenGroup) ([]course.Case, error) {
	var cases []course.Case
	dir := e.Dir() + "/hidden/"
	for _, pattern := range w.Files {
		paths, err := fs.Glob(e.Course.FS, path.Join(dir, pattern))
		paths = slices.DeleteFunc(paths, func(p string) bool { return course.IsLitter(path.Base(p)) })
		if err != nil || len(paths) == 0 || len(paths) > course.MaxCases {
			return nil, fmt.Errorf("files: %q must match from 1 to %s in %s", pattern, text.Count(course.MaxCases, "file"), dir)
		}
		for _, name := range paths {
			input, err := text.Read(e.Course.FS, name, course.MaxData)
			if err != nil {
				return nil, err
			}
			c := course.Case{Name: strings.TrimPrefix(name, dir), Group: w.Name, Calls: []course.Call{{Input: value.Encode([]any{input}, e.Signature.Input())}}}
			c.WantFile = strings.TrimSuffix(name, path.Ext(name)) + ".out"
			want, err := text.Read(e.Course.FS, c.WantFile, course.MaxData)
			if err == nil {
				c.Calls[0].Want = &course.Answer{Value: value.Encode(want, e.Signature.Output())}
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}
