package workspace

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// This file finds and reads the student's own files.

// setGiven notes the files that etude has written, and which exercises have more
// than a statement and a stub of the usual name.
func (w *Workspace) setGiven(given map[string]string) {
	w.given, w.hasMoreFiles = given, map[string]bool{}
	for name := range given {
		id, file, _ := strings.Cut(strings.TrimPrefix(name, "exercises/"), "/")
		if file != "README.md" && strings.TrimSuffix(file, path.Ext(file)) != strings.ReplaceAll(id, "-", "_") {
			w.hasMoreFiles[id] = true
		}
	}
}

// StubPaths returns where an exercise's stubs were put, the entry first, and their
// language. It reads the spec only if it must, since a course can be large.
func (w *Workspace) StubPaths(id string) (paths []string, language string) {
	usual := w.Course.SolutionPath(id, w.Language)
	if w.given[usual] == "" || w.hasMoreFiles[id] {
		if spec, err := w.Course.Spec(id); err == nil {
			return w.Course.StubPaths(id, spec, w.LanguageOf(spec)), w.LanguageOf(spec)
		}
	}
	return []string{usual}, w.Language
}

// SolutionPath returns an exercise's first file, from the top of the workspace.
func (w *Workspace) SolutionPath(id string) string {
	paths, _ := w.StubPaths(id)
	return paths[0]
}

// SolutionPaths returns every path at which a file of an exercise's solution may lie.
func (w *Workspace) SolutionPaths(id string) (paths []string) {
	stubs, language := w.StubPaths(id)
	for _, stub := range stubs {
		paths = append(paths, course.Forms(w.Course.Lang(language), stub)...)
	}
	return paths
}

// ReadTexts returns the texts that Read would, given the exercise's SolutionPaths. It
// loads the exercise only if it has several files or a notebook.
func (w *Workspace) ReadTexts(id string, paths []string) ([]string, error) {
	isPlain := !slices.ContainsFunc(paths[1:], func(other string) bool { return !course.IsNotebook(other) || disk.Exists(w.path(other)) })
	if !isPlain {
		if e, err := w.Course.Exercise(id); err == nil {
			s := grader.Read(w.Dir, e, w.LanguageOf(&e.Spec))
			return s.Texts(), s.Err
		}
	}
	content, err := text.Read(os.DirFS(w.Dir), paths[0], course.MaxSource)
	return []string{content}, err
}

// Read reads the student's solution to an exercise.
func (w *Workspace) Read(e *course.Exercise) grader.Submission {
	s := grader.Read(w.Dir, e, w.LanguageOf(&e.Spec))
	// In place the file is its own stub, and would always count as not started.
	// So would a solution that was also typed into the course's stub.
	edited := slices.ContainsFunc(s.Files, func(f course.File) bool { return w.given[f.Path] != "" && !w.isAsGiven(f) })
	if w.InPlace || w.isPractice() && edited && s.IsStub() && !course.HasMarker(s.Text()) {
		s.Own = true
	}
	for _, file := range e.GivenIn(s.Language) {
		if now, err := text.Read(os.DirFS(w.Dir), file.Path, course.MaxData); err == nil && now != text.Decode([]byte(file.Text)) {
			s.Remark = file.Path + " differs from the course's copy, which is the one that is used."
		}
	}
	if s.Own || !s.IsStub() {
		return s
	}
	for _, language := range e.Languages {
		other := grader.Read(w.Dir, e, language)
		if language != s.Language && other.Err == nil && !other.IsStub() && !course.HasMarker(other.Text()) {
			s.Remark = fmt.Sprintf("%s is not graded, as the language here is %s. For that file, add --lang %s.", other.Entry().Path, s.Language, language)
		}
	}
	return s
}

func (w *Workspace) isAsGiven(f course.File) bool { return w.given[f.Path] == Fingerprint(f.Content()) }

// Submissions reads the solutions to the exercises named, or to all if none is.
func (w *Workspace) Submissions(ids ...string) (submissions []grader.Submission, err error) {
	exercises, err := w.Course.Exercises(ids...)
	for _, e := range exercises {
		submissions = append(submissions, w.Read(e))
	}
	return submissions, err
}

// Lookalikes returns the course's own stubs of an exercise, if they lie so near
// that a student may edit one by mistake.
func (w *Workspace) Lookalikes(id string) (paths []string) {
	if !w.isPractice() {
		return nil
	}
	names, _ := w.StubPaths(id)
	for _, language := range w.Course.Languages {
		names = lists.Distinct(names, []string{w.Course.SolutionPath(id, language)})
	}
	for _, name := range names {
		paths = append(paths, filepath.Join(w.Course.Dir, name))
	}
	return paths
}
