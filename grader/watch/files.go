package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

const (
	// pollEvery is how often the exercise in view is looked at without an event.
	pollEvery = 200 * time.Millisecond
	// pollBatch others are looked at each time, so a large course costs no more.
	pollBatch = 16
	// settleTime is how long a file may be empty or gone in the midst of a save.
	settleTime = 500 * time.Millisecond
)

// newNotifier is replaced by tests, to stand for a mount that sends no events.
var newNotifier = fsnotify.NewWatcher

// A file is a solution, or a look-alike in the course, as it was last seen.
type file struct {
	path, id  string
	lookalike bool

	content  string // a digest of the text, or of why there is none
	modified time.Time
	blank    time.Time // since when it has been empty or gone, until that is taken as meant
}

// A change is what a look at a file found.
type change int

const (
	unchanged change = iota
	resaved          // saved with the same text
	edited
	blanked // empty or gone, perhaps only for a moment
)

// look reads the file and tells how it differs from the last time.
func (f *file) look() change {
	return f.see(text.Read(os.DirFS(filepath.Dir(f.path)), filepath.Base(f.path), course.MaxSource))
}

// see is look for a file that has just been read.
func (f *file) see(content string, err error) change {
	// The time is taken after the text, or one save could show as two.
	var modified time.Time
	if info, err := os.Stat(f.path); err == nil {
		modified = info.ModTime()
	}
	digest, before := cache.Key(content, err == nil), *f
	f.content, f.modified = digest, modified
	switch blank := strings.TrimSpace(content) == ""; {
	case blank && digest != before.content:
		f.blank = time.Now()
		return blanked
	case blank && f.midSave() && time.Since(f.blank) >= settleTime, digest != before.content:
		f.blank = time.Time{}
		return edited
	case !blank && !modified.Equal(before.modified):
		return resaved
	}
	return unchanged
}

func (f *file) midSave() bool { return !f.blank.IsZero() }

// files says which files may have been saved. File events make that quick, and
// a round of looks behind them makes it certain.
type files struct {
	all       []*file
	byPath    map[string]*file // in small letters: some systems report a name as it was typed
	solutions map[string]*file // by exercise
	inDir     map[string][]*file
	notifier  *fsnotify.Watcher // nil if the system has none to give
	turn      int
}

func newFiles() *files {
	notifier, _ := newNotifier()
	return &files{notifier: notifier}
}

// track follows the files of a workspace, in place of those before.
func (f *files) track(w *workspace.Workspace) {
	known, watched := f.byPath, f.inDir
	f.all, f.byPath, f.solutions, f.inDir = nil, map[string]*file{}, map[string]*file{}, map[string][]*file{}
	for _, id := range w.Course.IDs {
		for i, path := range append([]string{filepath.Join(w.Dir, w.SolutionPath(id))}, w.Lookalikes(id)...) {
			// The parents are watched to learn of a folder that comes back.
			for _, dir := range parents(path) {
				if f.inDir[dir] == nil && watched[dir] == nil {
					f.listen(dir)
				}
			}
			next := known[strings.ToLower(path)]
			if next == nil {
				next = &file{path: path, id: id, lookalike: i > 0}
				next.look()
				next.blank = time.Time{}
			}
			f.all, f.byPath[strings.ToLower(path)] = append(f.all, next), next
			for _, dir := range parents(path) {
				f.inDir[dir] = append(f.inDir[dir], next)
			}
			if i == 0 {
				f.solutions[id] = next
			}
		}
	}
}

// parents returns the top folder, exercises and the exercise's folder.
func parents(path string) []string {
	dir := filepath.Dir(path)
	return []string{filepath.Dir(filepath.Dir(dir)), filepath.Dir(dir), dir}
}

func (f *files) listen(dir string) {
	if f.notifier != nil {
		_ = f.notifier.Add(dir) // past the system's limit, the round of looks serves alone
	}
}

// touched returns the files that an event may be about.
func (f *files) touched(event fsnotify.Event) []*file {
	if next, ok := f.byPath[strings.ToLower(event.Name)]; ok {
		return []*file{next}
	}
	inside := f.inDir[event.Name]
	if len(inside) > 0 && event.Has(fsnotify.Create) {
		f.listen(event.Name)
		for _, next := range inside {
			f.listen(filepath.Dir(next.path))
		}
	}
	return inside
}

// due returns the files whose turn it is: the solution in view, those in the
// midst of a save, and a few others.
func (f *files) due(id string) (due []*file) {
	for range min(pollBatch, len(f.all)) {
		f.turn = (f.turn + 1) % len(f.all)
		due = append(due, f.all[f.turn])
	}
	inView := f.solutions[id]
	for _, next := range f.all {
		if (next.midSave() || next == inView) && !slices.Contains(due, next) {
			due = append(due, next)
		}
	}
	return due
}

func (f *files) channels() (chan fsnotify.Event, chan error) {
	if f.notifier == nil {
		return nil, nil
	}
	return f.notifier.Events, f.notifier.Errors
}

func (f *files) close() {
	if f.notifier != nil {
		_ = f.notifier.Close()
	}
}
