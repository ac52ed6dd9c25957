package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/internal/disk"
)

// Options choose what a workspace holds. What is left empty stays as it is.
type Options struct {
	// Course is as for fetch.Open. A new workspace gets the pack that lies in
	// its course.PackDir, or else the built-in course.
	Course string
	// Language in a new workspace is the course's first that is installed.
	Language string
}

// Create makes dir a workspace that is ready to commit. On a workspace that
// exists, it brings everything up to date but the solutions that were edited.
func Create(ctx context.Context, dir string, options Options) (*Workspace, Changes, error) {
	w, err := readSettings(dir)
	if err != nil {
		return nil, Changes{}, err
	}
	if course.Is(w.Dir) {
		return nil, Changes{}, fmt.Errorf("%s is a course; a workspace needs a folder of its own, such as %s", w.Dir, Practice)
	}
	ownPack, err := w.chooseCourse(ctx, options.Course)
	if err != nil {
		return nil, Changes{}, err
	}
	if w, err = w.In(cmp.Or(options.Language, w.Language, defaultLanguage(w.Course))); err != nil {
		if options.Language == "" {
			err = fmt.Errorf("%w, and name it with --lang", err)
		}
		return nil, Changes{}, err
	}
	// Nothing is touched unless the whole course is sound.
	exercises, err := w.Course.Exercises()
	if err != nil {
		return nil, Changes{}, err
	}
	changes := Changes{Backups: map[string]string{}}
	defer w.lock()()
	if w.Course.Pack && !ownPack {
		if exercises, err = w.installPack(exercises, &changes); err != nil {
			return nil, changes, err
		}
	}
	err = w.writeExercises(exercises, true, &changes)
	return w, changes, err
}

// chooseCourse opens the newest version of the course, and reports whether it
// is the pack that lies in the workspace.
func (w *Workspace) chooseCourse(ctx context.Context, src string) (ownPack bool, err error) {
	if src == "" && w.origin.Place == "" && Is(w.Dir) {
		return true, w.openCourse(ctx)
	}
	if src == "" && w.origin.Place != "" {
		src = w.origin.From(w.Dir)
	}
	if w.Course, w.origin, err = fetch.Locate(ctx, cmp.Or(src, fetch.BuiltIn)); err != nil {
		return false, err
	}
	// Where one holds the other, they move and are cloned together.
	if filepath.IsAbs(w.origin.Place) {
		place := resolve(w.origin.Place)
		there, _ := filepath.Rel(w.Dir, place)
		back, _ := filepath.Rel(place, w.Dir)
		if filepath.IsLocal(there) || filepath.IsLocal(back) {
			w.origin.Place = "./" + filepath.ToSlash(there)
		}
	}
	return false, nil
}

// defaultLanguage returns the course's first language, or if that is known to
// be missing, the first that is installed.
func defaultLanguage(c *course.Course) string {
	first := slices.IndexFunc(c.Languages, func(name string) bool { return c.Lang(name).Editing.Installed() })
	if first < 0 || c.Lang(c.Languages[0]).Editing.Programs == nil {
		return c.Languages[0]
	}
	return c.Languages[first]
}

// Start makes the practice workspace of a location. In a course folder git is told
// to ignore it.
func Start(ctx context.Context, location Location, language string) (*Workspace, error) {
	fresh := !disk.Exists(location.Dir)
	w, _, err := Create(ctx, location.Dir, Options{Course: location.Course, Language: language})
	if err == nil && fresh && location.Course != "" {
		err = disk.Replace(w.path(".gitignore"), []byte("*\n"))
	}
	return w, err
}

// AddNew gives the workspace the exercises that it has not had yet, and makes
// the language that In chose its own. It leaves out those that do not load.
func (w *Workspace) AddNew() (*Workspace, error) {
	var exercises []*course.Exercise
	for _, id := range w.Course.IDs {
		if !w.InPlace && w.given[w.SolutionPath(id)] == "" {
			if e, err := w.Course.Exercise(id); err == nil {
				exercises = append(exercises, e)
			}
		}
	}
	if w.InPlace || len(exercises) == 0 && !w.newLanguage {
		return w, nil
	}
	defer w.lock()()
	grown := *w
	grown.newLanguage = false
	return &grown, grown.writeExercises(exercises, false, &Changes{Backups: map[string]string{}})
}
