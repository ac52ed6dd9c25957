package verify

import (
	"fmt"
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

// suggestGiven names the files that a reference may lack: those beside it or its stub that
// it does not get, and that it mentions or that are in its language.
func suggestGiven(e *course.Exercise) string {
	known := map[string]bool{e.SpecPath(): true, e.Dir() + "/README.md": true}
	for _, file := range slices.Concat(e.Stubs, e.References, e.GivenFiles) {
		for _, part := range file.All() {
			known[part.Path] = true
		}
	}
	for _, language := range e.Languages {
		for name := range e.TestsFor(language, false) {
			known[e.Dir()+"/"+name] = true
		}
	}
	var lacking []string
	for _, dir := range []string{e.Dir(), "reference/" + e.ID} {
		_ = fs.WalkDir(e.Course.FS, dir, func(file string, entry fs.DirEntry, err error) error {
			name := strings.TrimPrefix(file, dir+"/")
			switch {
			case err != nil || file == dir:
			case entry.IsDir() && (name == "hidden" || course.IsLitter(entry.Name()) || holdsSolution(e, file)):
				return fs.SkipDir
			case !entry.IsDir() && !known[file] && slices.ContainsFunc(e.References, func(reference course.File) bool {
				return strings.Contains(reference.Text, entry.Name()) || e.Course.LanguageOf(name) == reference.Language
			}):
				lacking = append(lacking, name)
			}
			return nil
		})
	}
	if lacking == nil {
		return ""
	}
	return fmt.Sprintf("\nThe reference gets no file that its spec does not name. If it needs these, keep them in %s, and add to its exercise.toml:\ngiven = %s",
		e.Dir(), course.TOML(slices.Concat(e.Given, lacking)))
}
