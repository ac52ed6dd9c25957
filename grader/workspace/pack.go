package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"

	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/text"
)

// A pack is exchanged by two renames: the old one to oldPack, and newPack
// into its place.
const (
	newPack = course.PackDir + ".new"
	oldPack = course.PackDir + ".old"
)

// openPack opens the pack in the workspace, after undoing an exchange that was
// cut short.
func (w *Workspace) openPack() (*course.Course, error) {
	if !disk.Exists(w.path(course.PackDir)) {
		_ = os.Rename(w.path(oldPack), w.path(course.PackDir))
	}
	return course.Open(w.Dir)
}

// checkSameCourse refuses w.Course if it has nothing to do with the pack that is here.
func (w *Workspace) checkSameCourse() error {
	old, err := w.openPack()
	if err != nil || old.IsKinOf(w.Course) {
		return nil
	}
	return fmt.Errorf("that pack is from the course %q, and this workspace from %q; give it a folder of its own with `etude init DIR --course SRC`", w.Course.Title, old.Title)
}

// installPack copies w.Course, a pack, into the workspace. The exercises of the
// pack before it stay, so that assignments add up over a term.
func (w *Workspace) installPack(exercises []*course.Exercise) error {
	manifest := w.Course.Manifest
	manifest.Order = w.Course.IDs
	if old, err := w.openPack(); err == nil {
		var earlier []*course.Exercise
		for _, id := range old.IDs {
			if e, err := old.Exercise(id); err == nil && !w.Course.Has(id) {
				earlier = append(earlier, e)
			}
		}
		if len(earlier) > 0 {
			exercises = append(earlier, exercises...)
			manifest = mergeManifests(old, w.Course, exercises)
		}
	}
	staged := w.path(newPack)
	if err := errors.Join(os.RemoveAll(staged), os.RemoveAll(w.path(oldPack))); err != nil {
		return err
	}
	defer os.RemoveAll(staged)
	for _, e := range exercises {
		if err := copyExercise(staged, e, manifest.Languages); err != nil {
			return err
		}
	}
	written, err := toml.Marshal(manifest)
	if err != nil {
		return err
	}
	if err := disk.Replace(filepath.Join(staged, course.ManifestPath), written); err != nil {
		return err
	}
	if err := w.copyWorkflows(); err != nil {
		return err
	}
	if err := os.Rename(w.path(course.PackDir), w.path(oldPack)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(staged, w.path(course.PackDir)); err != nil {
		return err
	}
	w.origin = fetch.Origin{}
	if w.Course, err = course.Open(w.Dir); err != nil {
		return err
	}
	return os.RemoveAll(w.path(oldPack))
}

// mergeManifests returns the manifest of a pack that holds the exercises of two.
func mergeManifests(old, fresh *course.Course, exercises []*course.Exercise) course.Manifest {
	manifest := fresh.Manifest
	manifest.Order, manifest.Languages = nil, slices.Clone(fresh.Languages)
	for _, id := range slices.Concat(old.IDs, fresh.IDs) {
		if slices.ContainsFunc(exercises, func(e *course.Exercise) bool { return e.ID == id }) && !slices.Contains(manifest.Order, id) {
			manifest.Order = append(manifest.Order, id)
		}
	}
	for _, language := range old.Languages {
		if !slices.Contains(manifest.Languages, language) {
			manifest.Languages = append(manifest.Languages, language)
		}
	}
	manifest.Commands = maps.Clone(old.Commands)
	maps.Copy(manifest.Commands, fresh.Commands)
	return manifest
}

// copyExercise copies an exercise into a pack that comes in the languages.
func copyExercise(pack string, e *course.Exercise, languages []string) error {
	files, err := fs.Sub(e.Course.FS, e.Dir())
	if err == nil {
		err = os.CopyFS(filepath.Join(pack, e.Dir()), files)
	}
	if err != nil || slices.Equal(languages, e.Course.Languages) {
		return err
	}
	// It must not seem to come in a language that only the other pack has.
	spec, err := e.SpecIn(e.Languages)
	if err != nil {
		return err
	}
	return disk.Replace(filepath.Join(pack, e.SpecPath()), spec)
}

// copyWorkflows copies the CI workflows that come with w.Course, where the
// workspace has none of the name.
func (w *Workspace) copyWorkflows() error {
	if filepath.Base(filepath.Dir(w.Course.Dir)) != StateDir {
		return nil
	}
	files := os.DirFS(filepath.Dir(filepath.Dir(w.Course.Dir)))
	names, _ := fs.Glob(files, ".github/workflows/*") // the pattern is sound
	for _, name := range names {
		content, err := text.Read(files, name, course.MaxSource)
		if err == nil {
			err = create(w.path(name), content)
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
