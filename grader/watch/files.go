package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/internal/lists"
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
	// restTime is more than the coarsest step of a file system's clock.
	restTime = 3 * time.Second
)

// A file is a watched file, or all the files of one solution, as last seen.
type file struct {
	paths     []string
	id        string
	lookalike bool // the course's own stub, which a student may edit by mistake
	read      func() ([]string, error)

	digest       string    // of the texts, or of there being none
	stamp        string    // of the files on disk
	restingStamp string    // the stamp, if they had long been unchanged when they were read
	modified     time.Time // the latest; zero if there is no file
	blanks       int       // how many of the texts were blank after the last whole save
	blankSince   time.Time // zero unless it has just become empty or gone
}

type change int

const (
	unchanged change = iota
	resaved          // saved with the same text
	edited
	blanked // empty or gone, perhaps only for a moment
)

// check reads the files and tells how they differ from the last time.
func (f *file) check() change {
	// A notebook can be large. One that has been at rest cannot change and keep its stamp.
	hasNotebook := slices.ContainsFunc(f.paths, func(path string) bool { return course.IsNotebook(path) && disk.Exists(path) })
	if stamp, _ := f.stat(); hasNotebook && stamp == f.restingStamp && !f.midSave() {
		return unchanged
	} else if f.restingStamp = ""; stamp == f.stamp && time.Since(f.modified) > restTime {
		f.restingStamp = stamp
	}
	return f.update(f.read())
}

func (f *file) stat() (stamp string, modified time.Time) {
	for _, path := range f.paths {
		if info, err := os.Stat(path); err == nil {
			if stamp += fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano()); info.ModTime().After(modified) {
				modified = info.ModTime()
			}
		}
	}
	return stamp, modified
}

// update is check for files that have just been read.
func (f *file) update(texts []string, err error) change {
	before := *f
	f.digest = cache.Key(grader.JoinTexts(texts), err == nil)
	f.stamp, f.modified = f.stat() // after the text, or one save could show as two
	blanks := len(lists.Filter(texts, func(content string) bool { return strings.TrimSpace(content) == "" }))
	switch blank := blanks > f.blanks || blanks == len(texts); {
	case blank && f.digest != before.digest:
		f.blankSince = time.Now()
		return blanked
	case f.digest != before.digest, f.midSave() && time.Since(f.blankSince) >= settleTime:
		f.blankSince, f.blanks = time.Time{}, blanks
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
		known[old.paths[0]] = old
	}
	f.all, f.solutions = nil, map[string]*file{}
	var added []*file
	follow := func(id string, paths []string, read func() ([]string, error)) *file {
		next := known[paths[0]]
		if next == nil || !slices.Equal(next.paths, paths) {
			next = &file{paths: paths, id: id}
			added = append(added, next)
		}
		next.read, f.all = read, append(f.all, next)
		return next
	}
	for _, id := range w.Course.IDs {
		names := w.SolutionPaths(id)
		var paths []string
		for _, name := range names {
			paths = append(paths, filepath.Join(w.Dir, name))
		}
		f.solutions[id] = follow(id, paths, func() ([]string, error) { return w.ReadTexts(id, names) })
		for _, path := range w.Lookalikes(id) {
			follow(id, []string{path}, func() ([]string, error) {
				content, err := text.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path), course.MaxNotebook)
				return []string{content}, err
			}).lookalike = true
		}
	}
	f.listen(added)
	for _, file := range added {
		texts, err := file.read()
		file.blanks = len(texts) // whatever is blank now is not in the middle of a save
		file.update(texts, err)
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
		dir := filepath.Dir(file.paths[0])
		dirs = append(dirs, dir, filepath.Dir(dir), filepath.Dir(filepath.Dir(dir)))
	}
	for _, dir := range lists.SortedSet(dirs) {
		_ = f.notifier.Add(dir) // past the system's limit, polling serves alone
	}
}

// touchedBy returns the files that an event may be about.
func (f *files) touchedBy(event fsnotify.Event) (inside []*file) {
	for _, next := range f.all {
		// Some systems report a name as it was typed.
		if slices.ContainsFunc(next.paths, func(path string) bool { return strings.EqualFold(path, event.Name) }) {
			return []*file{next}
		}
		if strings.HasPrefix(next.paths[0], event.Name+string(filepath.Separator)) {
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
