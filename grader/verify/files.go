package verify

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
)

// checkFiles finds the files that were meant to count and do not. It needs no
// run, and so is done anew even where the other findings are reused.
func (v *verifier) checkFiles(attempts []course.Attempt) {
	e := v.e
	dir := "reference/" + e.ID
	entries, _ := fs.ReadDir(e.Course.FS, dir) // the references were read from it
	for _, entry := range entries {
		listed := slices.ContainsFunc(attempts, func(a course.Attempt) bool { return strings.EqualFold(a.Name, entry.Name()) })
		if entry.IsDir() && !listed && holdsSolution(e, dir+"/"+entry.Name()) {
			v.problem("%s/%s is never tried; add it to %[1]s/attempts.toml:\n[[attempt]]\nname = %[2]q\nverdict = \"wrong\"", dir, entry.Name())
		}
	}
	inputs, _ := fs.Glob(e.Course.FS, e.Dir()+"/hidden/[^.]*.[iI][nN]")
	for _, input := range inputs {
		isCase := func(g course.Group) bool {
			return slices.ContainsFunc(g.Cases, func(c course.Case) bool { return c.Name == path.Base(input) })
		}
		if e.Kind.FileCases != nil && !slices.ContainsFunc(e.Groups, isCase) {
			v.problem("%s is in no group; add a pattern that matches it to files in %s", input, e.TestsPath())
		}
	}
	if strings.Contains(e.Statement, authoring.Unwritten) {
		v.note("%s/README.md: the statement is still to be written", e.Dir())
	}
}

func holdsSolution(e *course.Exercise, dir string) bool {
	entries, _ := fs.ReadDir(e.Course.FS, dir)
	return !course.IsLitter(path.Base(dir)) &&
		slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(e.Languages, e.Course.LanguageOf(entry.Name())) })
}
