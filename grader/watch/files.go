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
	// pollEvery is how often the exercise in view is checked without an event.
	pollEvery = 200 * time.Millisecond
	// pollBatch other files are checked each time, so a large course costs no more.
	pollBatch = 16
	// settleTime is how long a file may be empty or gone in the middle of a save.
	settleTime = 500 * time.Millisecond
)

// A file is a watched file, as it was last seen.
type file struct {
	path, id  string
	lookalike bool // the course's own stub, which a student may edit by mistake

	digest     string // of the text, or of there being none
	modified   time.Time
	blankSince time.Time // zero unless it has just become empty or gone
}

type change int

const (
	unchanged change = iota
	resaved          // saved with the same text
	edited
	blanked // empty or gone, perhaps only for a moment
)

// check reads the file and tells how it differs from the last time.
func (f *file) check() change {
	return f.update(text.Read(os.DirFS(filepath.Dir(f.path)), filepath.Base(f.path), course.MaxSource))
}

// update is check for a file that has just been read.
func (f *file) update(content string, err error) change {
	before := *f
	f.digest, f.modified = cache.Key(content, err == nil), time.Time{}
	// The time is taken after the text, or one save could show as two.
	if info, err := os.Stat(f.path); err == nil {
		f.modified = info.ModTime()
	}
	switch blank := strings.TrimSpace(content) == ""; {
	case blank && f.digest != before.digest:
		f.blankSince = time.Now()
		return blanked
	case f.digest != before.digest, f.midSave() && time.Since(f.blankSince) >= settleTime:
		f.blankSince = time.Time{}
		return edited
	case !blank && !f.modified.Equal(before.modified):
		return resaved
	}
	return unchanged
}

func (f *file) midSave() bool { return !f.blankSince.IsZero() }

// files says which files may have been saved. File events make that quick, and
// polling makes it certain.
type files struct {
	all       []*file
	solutions map[string]*file  // by exercise
	notifier  *fsnotify.Watcher // nil if the system has none to give
	turn      int               // the last of all that was polled
}

// track follows the files of a workspace, in place of those before.
func (f *files) track(w *workspace.Workspace) {
	known := map[string]*file{}
	for _, old := range f.all {
		known[old.path] = old
	}
	f.all, f.solutions = nil, map[string]*file{}
	var added []*file
	for _, id := range w.Course.IDs {
		solution := filepath.Join(w.Dir, w.SolutionPath(id))
		for _, path := range append([]string{solution}, w.Lookalikes(id)...) {
			if known[path] == nil {
				known[path] = &file{path: path, id: id, lookalike: path != solution}
				added = append(added, known[path])
			}
			f.all = append(f.all, known[path])
		}
		f.solutions[id] = known[solution]
	}
	f.listen(added)
	for _, file := range added {
		file.check()
		file.blankSince = time.Time{}
	}
}

// listen asks for the events of the files' folders, and of the two levels above
// them, which tell of a folder that was deleted and is back.
func (f *files) listen(list []*file) {
	if f.notifier == nil {
		return
	}
	var dirs []string
	for _, file := range list {
		dir := filepath.Dir(file.path)
		dirs = append(dirs, dir, filepath.Dir(dir), filepath.Dir(filepath.Dir(dir)))
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		_ = f.notifier.Add(dir) // past the system's limit, polling serves alone
	}
}

// touchedBy returns the files that an event may be about.
func (f *files) touchedBy(event fsnotify.Event) (inside []*file) {
	for _, next := range f.all {
		if strings.EqualFold(next.path, event.Name) { // some systems report a name as it was typed
			return []*file{next}
		}
		if strings.HasPrefix(next.path, event.Name+string(filepath.Separator)) {
			inside = append(inside, next)
		}
	}
	if event.Has(fsnotify.Create) {
		f.listen(inside)
	}
	return inside
}

// due returns the files to poll: a few in turn, the solution in view, and those
// in the middle of a save.
func (f *files) due(id string) (due []*file) {
	for range min(pollBatch, len(f.all)) {
		f.turn = (f.turn + 1) % len(f.all)
		due = append(due, f.all[f.turn])
	}
	for _, next := range f.all {
		if (next.midSave() || next == f.solutions[id]) && !slices.Contains(due, next) {
			due = append(due, next)
		}
	}
	return due
}
