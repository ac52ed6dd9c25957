package workspace

import (
	"cmp"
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
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/text"
)

// A pack is replaced by two renames: the one there to oldPack, and the new one into its place.
const (
	newPack = course.PackDir + ".new"
	oldPack = course.PackDir + ".old"
)

// OpenPack opens the pack in a workspace, after undoing an exchange that was cut short.
func OpenPack(dir string) (*course.Course, error) {
	if !disk.Exists(dir, course.PackDir) {
		_ = os.Rename(filepath.Join(dir, oldPack), filepath.Join(dir, course.PackDir))
	}
	return course.Open(dir, kind.All)
}

// ExchangePack moves a folder into the place of a workspace's pack.
func ExchangePack(dir, staged string) error {
	place, parked := filepath.Join(dir, course.PackDir), filepath.Join(dir, oldPack)
	if err := cmp.Or(os.RemoveAll(parked), os.MkdirAll(filepath.Dir(place), 0o777)); err != nil {
		return err
	}
	if err := os.Rename(place, parked); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(staged, place); err != nil {
		_ = os.Rename(parked, place)
		return err
	}
	return os.RemoveAll(parked)
}

// WasGiven reports whether a file of a workspace had this content when etude last wrote it.
func WasGiven(dir, name, content string) bool {
	w, err := readSettings(dir)
	return err == nil && w.given[name] == Fingerprint(content)
}

// installPack copies w.Course, a pack, into the workspace, and returns the
// exercises that are then there. Those of the pack before it stay, so that
// assignments add up over a term.
func (w *Workspace) installPack(exercises []*course.Exercise, changes *Changes) ([]*course.Exercise, error) {
	manifest := w.Course.Manifest
	manifest.Order = w.Course.IDs
	if old, err := OpenPack(w.Dir); err == nil {
		if !old.IsKinOf(w.Course) {
			return nil, fmt.Errorf("that pack is from the course %q, and this workspace from %q; give it a folder of its own with `etude init DIR --course SRC`", w.Course.Title, old.Title)
		}
		manifest, exercises = mergePacks(old, w.Course, exercises)
	}
	if err := w.backUpPackEdits(changes); err != nil {
		return nil, err
	}
	err := w.replacePack(manifest, exercises)
	if err == nil {
		w.origin = fetch.Origin{}
		w.Course, err = course.Open(w.Dir, kind.All)
	}
	if err != nil {
		return nil, err
	}
	return w.Course.Exercises()
}

// backUpPackEdits keeps work that was typed into the pack's copy of a file by mistake.
func (w *Workspace) backUpPackEdits(changes *Changes) (err error) {
	for _, given := range slices.Sorted(maps.Keys(w.given)) {
		name := course.PackDir + "/" + given
		if now, unread := text.Read(os.DirFS(w.Dir), name, course.MaxData); unread == nil && Fingerprint(now) != w.given[given] {
			if changes.Backups[name], err = w.backUp(name); err != nil {
				return err
			}
			changes.Updated = append(changes.Updated, name)
		}
	}
	return nil
}

func (w *Workspace) replacePack(manifest course.Manifest, exercises []*course.Exercise) error {
	staged := w.path(newPack)
	if err := os.RemoveAll(staged); err != nil {
		return err
	}
	defer os.RemoveAll(staged)
	for _, e := range exercises {
		if err := copyExercise(staged, e, manifest.Languages); err != nil {
			return err
		}
	}
	if err := copyLessons(staged, exercises); err != nil {
		return err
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
	return ExchangePack(w.Dir, staged)
}

// mergePacks returns the manifest and the exercises of a pack that holds the
// new one's exercises, and those of the old one that it lacks.
func mergePacks(old, fresh *course.Course, exercises []*course.Exercise) (course.Manifest, []*course.Exercise) {
	manifest := fresh.Manifest
	manifest.Order = fresh.IDs
	var order []string
	for _, id := range old.IDs {
		if fresh.Has(id) {
			order = append(order, id)
		} else if e, err := old.Exercise(id); err == nil {
			order, exercises = append(order, id), append(exercises, e)
		}
	}
	if len(exercises) > len(fresh.IDs) {
		manifest.Order, manifest.Languages = lists.Distinct(order, fresh.IDs), lists.Distinct(fresh.Languages, old.Languages)
		manifest.Commands = maps.Clone(old.Commands)
		maps.DeleteFunc(manifest.Commands, func(name string, _ course.Commands) bool { return slices.Contains(fresh.Languages, name) })
		maps.Copy(manifest.Commands, fresh.Commands)
		manifest = manifest.WithAssignmentsOf(old.Manifest)
	}
	return manifest, exercises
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

// copyLessons copies the pages of the exercises' chapters. Where two packs have one,
// that of the earlier exercise is taken.
func copyLessons(pack string, exercises []*course.Exercise) error {
	pages := map[string]string{}
	for _, e := range slices.Backward(exercises) {
		if err := e.AddLesson(pages); err != nil {
			return err
		}
	}
	for name, content := range pages {
		if err := disk.Replace(filepath.Join(pack, name), []byte(content)); err != nil {
			return err
		}
	}
	return nil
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
