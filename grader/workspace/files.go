package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// Changes tell what was done to a workspace, by paths from its top.
type Changes struct {
	Added, Updated, Removed []string
	// Kept are edited solutions whose stub is no longer the one that they began from.
	Kept []string
	// Backups holds where each edited file went before it was replaced.
	Backups map[string]string
}

// String gives a line to each file.
func (c Changes) String() string {
	var out strings.Builder
	list := func(what string, names []string, note string) {
		for _, name := range names {
			fmt.Fprintf(&out, "%-8s %s%s", what, text.Line(name), note)
			if backup := c.Backups[name]; backup != "" {
				fmt.Fprintf(&out, " (yours is kept as %s)", text.Line(backup))
			}
			out.WriteString("\n")
		}
	}
	list("added", c.Added, "")
	list("updated", c.Updated, "")
	list("removed", c.Removed, "")
	list("kept", c.Kept, " (you have edited it; its stub has changed, and `etude reset` gives the new one)")
	return out.String()
}

// Fingerprint stands for a file's text, whatever its line ends.
func Fingerprint(content string) string { return cache.Key(text.Decode([]byte(content)))[:16] }

// writeExercises writes the files of the exercises. If they are the whole course, it
// also removes the files that have left it.
func (w *Workspace) writeExercises(exercises []*course.Exercise, whole bool, changes *Changes) error {
	given, used := map[string]string{}, map[string]bool{}
	for _, e := range exercises {
		language := w.LanguageOf(&e.Spec)
		used[language] = true
		stubs := e.StubFiles(language)
		files, err := e.StudentFiles(language)
		if err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			isStub := slices.ContainsFunc(stubs, func(stub course.File) bool { return stub.Path == name })
			if err := w.updateFile(name, files[name], isStub, changes); err != nil {
				return err
			}
			given[name] = Fingerprint(files[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.given)) {
		switch {
		case given[name] != "":
		case !whole:
			given[name] = w.given[name]
		case w.removeUnedited(name):
			changes.Removed = append(changes.Removed, name)
		}
	}
	for name, content := range w.scaffoldFiles(used) {
		if err := create(w.path(name), content); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	// Last, so that a run that is cut short is simply done again.
	w.setGiven(given)
	return w.writeSettings()
}

// updateFile brings one file up to date, unless it is an edited solution.
func (w *Workspace) updateFile(name, content string, solution bool, changes *Changes) error {
	err := create(w.path(name), content)
	if err == nil {
		changes.Added = append(changes.Added, name)
	}
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	old, err := text.Read(os.DirFS(w.Dir), name, course.MaxData)
	was, now, wanted := w.given[name], Fingerprint(old), Fingerprint(content)
	edited := err != nil || old != "" && now != was
	switch {
	case err == nil && now == wanted:
		return nil
	case edited && solution:
		if was != "" && was != wanted {
			changes.Kept = append(changes.Kept, name)
		}
		return nil
	case edited && was == wanted: // notes in a statement stay until the statement changes
		return nil
	// In a course folder, what was given may be work that was typed into the course's stub.
	case edited, solution && w.isPractice():
		if changes.Backups[name], err = w.backUp(name); err != nil {
			return err
		}
	}
	changes.Updated = append(changes.Updated, name)
	return disk.Replace(w.path(name), []byte(content))
}

// Outdated reports whether an update would give an exercise a newer stub.
func (w *Workspace) Outdated(e *course.Exercise) bool {
	for i, stub := range e.StubFiles(w.LanguageOf(&e.Spec)) {
		if !w.isAsGiven(stub) && w.isAsGiven(w.Read(e).Files[i]) {
			return true
		}
	}
	return false
}

// removeUnedited removes a file that is still as it was given.
func (w *Workspace) removeUnedited(name string) bool {
	old, err := text.Read(os.DirFS(w.Dir), name, course.MaxData) // which refuses a path that leads out
	if err != nil || !strings.HasPrefix(name, "exercises/") || Fingerprint(old) != w.given[name] || os.Remove(w.path(name)) != nil {
		return false
	}
	for dir := path.Dir(name); dir != "exercises"; dir = path.Dir(dir) {
		if info, err := os.Lstat(w.path(dir)); err != nil || !info.IsDir() || os.Remove(w.path(dir)) != nil {
			break // it holds something else
		}
	}
	return true
}

// create writes a file that does not exist yet. If it is cut short the file is
// empty, and an empty file never counts as edited.
func create(path, content string) error {
	err := disk.Create(path, content)
	if errors.Is(err, fs.ErrExist) && content != "" {
		if info, _ := os.Lstat(path); info != nil && info.Mode().IsRegular() && info.Size() == 0 {
			return disk.Replace(path, []byte(content))
		}
	}
	return err
}

// scaffoldFiles returns the files around exercises in the languages used. They
// are written once, and are then the student's own.
func (w *Workspace) scaffoldFiles(used map[string]bool) map[string]string {
	var ignored []string
	for _, language := range languages.All { // the student may change to another
		ignored = append(ignored, language.Editing.Ignored...)
	}
	files := map[string]string{
		"README.md": "# " + text.Line(w.Course.Title) + "\n\nRun `etude` in this folder. It shows an exercise and names the file to edit,\n" +
			"and grades that file each time you save it.\n\nThe exercises are under `exercises`. Commit everything here, `.etude` included.\n",
		".gitignore":                 strings.Join(append(ignored, ".DS_Store\n"), "\n"),
		StateDir + "/.gitignore":     "/*\n!/.gitignore\n!/.gitattributes\n!/workspace.toml\n!/course/\n",
		StateDir + "/.gitattributes": "course/** -text\n",
	}
	for name := range used {
		if editorFiles := w.Course.Lang(name).Editing.Files; editorFiles != nil {
			maps.Copy(files, editorFiles())
		}
	}
	return files
}

// backUp copies files, byte for byte, and returns where to: the copy of one, or the folder of several.
func (w *Workspace) backUp(names ...string) (backup string, err error) {
	stamp, folder := time.Now().Format("2006-01-02-150405"), ""
	copyOf := func(name string) string { return folder + "/" + strings.TrimPrefix(name, "exercises/") }
	for n := 1; folder == "" || slices.ContainsFunc(names, func(name string) bool { return disk.Exists(w.path(copyOf(name))) }); n++ {
		folder = fmt.Sprintf("%s/backups/%s-%d", StateDir, stamp, n)
	}
	for _, name := range names {
		content, err := os.ReadFile(w.path(name))
		if err != nil {
			return "", fmt.Errorf("%s is left as it is, since it cannot be backed up: %w", w.Shown(name), err)
		}
		if backup = copyOf(name); len(names) > 1 {
			backup = folder
		}
		if err := disk.Replace(w.path(copyOf(name)), content); err != nil {
			return "", err
		}
	}
	return backup, nil
}

// Reset puts the stubs and the given files back. It returns where the student's
// version went: a file, a folder if there were several, or "" if there was none to keep.
func (w *Workspace) Reset(e *course.Exercise) (backup string, err error) {
	if w.InPlace {
		return "", errors.New("in place there is no stub to go back to; restore the file with git")
	}
	defer w.lock()()
	language := w.LanguageOf(&e.Spec)
	stubs := e.StubFiles(language)
	files := slices.Concat(stubs, e.GivenIn(language))
	var edited, standIns []string
	for _, file := range files {
		if old, err := os.ReadFile(w.path(file.Path)); !errors.Is(err, fs.ErrNotExist) && text.Decode(old) != text.Decode([]byte(file.Content())) {
			edited = append(edited, file.Path)
		}
	}
	for _, stub := range stubs { // a notebook would be graded in the stub's place
		for _, form := range course.Forms(w.Course.Lang(language), stub.Path)[1:] {
			if disk.Exists(w.path(form)) {
				standIns = append(standIns, form)
			}
		}
	}
	if backup, err = w.backUp(slices.Concat(edited, standIns)...); err != nil {
		return "", err
	}
	for _, name := range standIns {
		err = cmp.Or(err, os.Remove(w.path(name)))
	}
	for _, file := range files {
		err = cmp.Or(err, disk.Replace(w.path(file.Path), []byte(file.Content())))
	}
	if err != nil {
		return backup, err
	}
	// From disk, since w may be in another language or behind another etude.
	saved, err := readSettings(w.Dir)
	if err != nil || saved.given == nil {
		return backup, err
	}
	for _, file := range files {
		saved.given[file.Path] = Fingerprint(file.Content())
	}
	return backup, saved.writeSettings()
}
