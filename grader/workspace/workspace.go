// Package workspace keeps a student's files and progress.
//
// No function here loses what a student wrote: a file is replaced only if it is
// still as etude gave it, or once a copy of it is safe on disk.
package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/text"
)

// Format is the version of the files in a workspace's StateDir.
const Format = 1

// Fixed places.
const (
	StateDir     = ".etude"
	SettingsPath = StateDir + "/workspace.toml"
	Practice     = "practice" // the workspace that etude makes unasked
)

// A Workspace is a folder of solutions, and the course that they answer. Its
// fields do not change: what changes them returns a new Workspace.
type Workspace struct {
	Dir      string // absolute
	Course   *course.Course
	Language string
	InPlace  bool // Dir is the course's own folder

	origin       fetch.Origin
	given        map[string]string
	hasMoreFiles map[string]bool // see setGiven
	stateDir     string
	newLanguage  bool // Language is not the one in the settings
}

// Open opens the workspace whose top folder is dir.
func Open(ctx context.Context, dir string) (*Workspace, error) {
	w, err := readSettings(dir)
	if err == nil && !Is(w.Dir) {
		err = fmt.Errorf("%s is missing", w.Shown(SettingsPath))
	} else if err == nil {
		err = w.openCourse(ctx)
	}
	return w, err
}

func (w *Workspace) openCourse(ctx context.Context) (err error) {
	var now fetch.Origin
	if w.origin.Place == "" {
		w.Course, err = OpenPack(w.Dir)
	} else if w.Course, now, err = fetch.Reopen(ctx, w.origin, w.Dir); err == nil && now.Revision != w.origin.Revision {
		w.origin.Revision = now.Revision
		_ = w.writeSettings() // at worst it is fetched again
	}
	if err != nil && ctx.Err() == nil && (w.origin.Place == "" || !course.Is(w.origin.From(w.Dir))) {
		return fmt.Errorf("the workspace's course cannot be opened: %w\nIf it has moved, `etude update SRC` says where to", err)
	}
	if err == nil && w.Language == "" { // a pack without settings
		w.Language = w.Course.Languages[0]
	}
	return err
}

// OpenInPlace treats a course's own files as the solutions. The course folder
// gets no state: progress is kept in the cache.
func OpenInPlace(dir string) (*Workspace, error) {
	c, err := course.Open(dir, kind.All)
	if err != nil {
		return nil, err
	}
	store, err := cache.Open()
	if err != nil {
		return nil, err
	}
	stateDir := filepath.Join(store.Dir, "in-place", cache.Key(c.Dir))
	return &Workspace{Dir: c.Dir, Course: c, Language: c.Languages[0], InPlace: true, stateDir: stateDir}, nil
}

// Reload reads the workspace and its course afresh.
func (w *Workspace) Reload(ctx context.Context) (*Workspace, error) {
	if !w.InPlace {
		return Open(ctx, w.Dir)
	}
	fresh, err := OpenInPlace(w.Dir)
	if err != nil {
		return nil, err
	}
	return fresh.In(w.Language)
}

// In returns the workspace as it is in another of the course's languages.
func (w *Workspace) In(language string) (*Workspace, error) {
	language, err := w.Course.Language(language)
	if language == "" {
		return w, err
	}
	other := *w
	other.Language, other.newLanguage = language, w.newLanguage || language != w.Language
	return &other, nil
}

// LanguageOf returns the language in which an exercise is solved here: the
// workspace's, unless the exercise lacks it.
func (w *Workspace) LanguageOf(spec *course.Spec) string {
	if slices.Contains(spec.Languages, w.Language) {
		return w.Language
	}
	return spec.Languages[0]
}

// isPractice reports whether the workspace is ./practice in its course's folder.
func (w *Workspace) isPractice() bool { return w.Dir == filepath.Join(w.Course.Dir, Practice) }

// Shown returns a path in the workspace as the user would type it from the
// current folder.
func (w *Workspace) Shown(path string) string { return Shown(w.path(path)) }

// Shown shortens an absolute path that is near the current folder.
func Shown(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(resolve(here), path); err == nil && len(relative) < len(path) {
			return text.Line(relative)
		}
	}
	return text.Line(path)
}

func (w *Workspace) path(path string) string { return filepath.Join(w.Dir, filepath.FromSlash(path)) }

// lock keeps other etudes from changing the workspace until unlock is called.
// Where the file system has no locks, each write is still whole.
func (w *Workspace) lock() (unlock func()) {
	_ = os.MkdirAll(w.stateDir, 0o755) // the write that follows meets the error
	lock := flock.New(filepath.Join(w.stateDir, "write.lock"))
	_ = lock.Lock()
	return func() { _ = lock.Close() }
}

// MarkWatched marks the workspace as watched until release is called, and reports
// whether another etude is watching it too.
func (w *Workspace) MarkWatched() (release func(), shared bool) {
	_ = os.MkdirAll(w.stateDir, 0o755)
	lock := flock.New(filepath.Join(w.stateDir, "watch.lock"))
	locked, err := lock.TryLock()
	return func() { _ = lock.Close() }, err == nil && !locked
}

// resolve follows the links in as much of an absolute path as exists, so that
// ".." leads where the system would take it.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(resolve(dir), filepath.Base(path))
	}
	return path
}
