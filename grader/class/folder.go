package class

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"example.com/etude/grader/internal/cache"
)

// Format is the version of results.json and of all under StateDir.
const Format = 1

// What an output folder holds.
const (
	GradesFile    = "grades.csv"
	ResultsFile   = "results.json"
	PageFile      = "report.html"
	ChangesFile   = "changes.csv"
	GradebookFile = "gradebook.csv"
	FeedbackDir   = "feedback"
	// StateDir has no dot, or CI services would leave it out of an artifact.
	StateDir = "state"

	claimFile      = StateDir + "/shard.json"
	runFile        = StateDir + "/run.json"
	unfinishedFile = StateDir + "/unfinished"
)

// A Folder is where a class's results go, and what a later run goes on from.
type Folder struct {
	Dir   string
	shard Shard

	last *Run // the last run that finished, if any
	// stale says that the records may be ahead of the files made from them.
	stale bool
}

type claim struct {
	Format int   `json:"format"`
	Shard  Shard `json:"shard"`
}

// OpenFolder makes or reopens the output folder of a shard. It overwrites
// neither somebody else's files nor another shard's.
func OpenFolder(dir string, shard Shard) (*Folder, error) {
	f := &Folder{Dir: dir, shard: shard}
	if !f.has(StateDir + "/students") {
		for _, name := range []string{GradesFile, ResultsFile, PageFile, ChangesFile, GradebookFile, FeedbackDir} {
			if f.has(name) {
				return nil, fmt.Errorf("%s would be overwritten, and is not from an earlier run; move it, or choose another --out", f.path(name))
			}
		}
	}
	// Closed to other users, as which solutions run when etude is root.
	if err := cmp.Or(os.MkdirAll(f.path(StateDir+"/students"), 0o700), os.MkdirAll(f.path(FeedbackDir), 0o700)); err != nil {
		return nil, err
	}
	owner := claim{Format, shard}
	if file, err := os.OpenFile(f.path(claimFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		if err := cmp.Or(json.NewEncoder(file).Encode(owner), file.Close()); err != nil {
			return nil, err
		}
	} else if _, err := f.read(claimFile, &owner); errors.Is(err, errNewer) {
		return nil, err
	}
	if owner.Shard != shard {
		return nil, fmt.Errorf("%s holds %s, and this is %s; give each its own --out", dir, owner.Shard.describe(), shard.describe())
	}
	f.stale = f.has(unfinishedFile)
	f.last, _ = f.readRun() // without it there is only nothing to compare with
	return f, nil
}

// Secret returns the folder that holds every student's code, which no solution may read.
func (f *Folder) Secret() string { return f.path(StateDir) }

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

func (f *Folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

var errNewer = errors.New("was written by a newer etude; install that")

// read decodes one of the folder's own files, and returns its bytes.
func (f *Folder) read(name string, target any) ([]byte, error) {
	stored, err := os.ReadFile(f.path(name))
	if err != nil {
		return nil, err
	}
	var version struct{ Format int }
	if head, _, _ := bytes.Cut(stored, []byte(",")); json.Unmarshal(append(head[:len(head):len(head)], '}'), &version) == nil && version.Format > Format {
		return nil, fmt.Errorf("%s %w", f.path(name), errNewer)
	}
	if err := json.Unmarshal(stored, target); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", f.path(name), err)
	}
	return stored, nil
}

func (f *Folder) readRun() (*Run, error) {
	run := &Run{}
	if _, err := f.read(runFile, run); err != nil {
		return nil, err
	}
	for _, row := range run.Rows {
		if len(row.Scores) != len(run.Exercises) || filepath.Base(row.Feedback) != row.Feedback {
			return nil, fmt.Errorf("%s is damaged at %s", f.path(runFile), row.ID)
		}
	}
	return run, nil
}

func recordFile(student string) string { return StateDir + "/students/" + cache.Key(student) + ".json" }

// earlier returns what is stored of a student. A record that is missing or
// damaged is an empty one, so the work is graded again.
func (f *Folder) earlier(student string) (r record, stored []byte) {
	stored, err := f.read(recordFile(student), &r)
	if err != nil {
		return record{}, nil
	}
	return r, stored
}

// begin marks the folder as unfinished until its results are published.
func (f *Folder) begin() error { return os.WriteFile(f.path(unfinishedFile), nil, 0o600) }

// keep stores a record and its feedback, unless they are there already.
func (f *Folder) keep(r record, stored []byte, feedback string, run *Run) (changed bool, err error) {
	encoded, err := json.Marshal(r)
	if changed = !bytes.Equal(encoded, stored); err == nil && changed {
		err = atomic.WriteFile(f.path(recordFile(r.ID)), bytes.NewReader(encoded))
	}
	if err != nil {
		return false, err
	}
	// Not flushed: it is compared, and so mended, on every run.
	path, content := f.path(FeedbackDir+"/"+feedback), []byte(r.feedback(run))
	if old, _ := os.ReadFile(path); !bytes.Equal(old, content) {
		err = os.WriteFile(path, content, 0o600)
	}
	return changed, err
}

// write streams a file, which appears whole or not at all.
func (f *Folder) write(name string, fill func(io.Writer) error) error {
	reader, writer := io.Pipe()
	defer reader.Close()
	go func() {
		buffered := bufio.NewWriterSize(writer, 1<<16)
		writer.CloseWithError(cmp.Or(fill(buffered), buffered.Flush()))
	}()
	return atomic.WriteFile(f.path(name), reader)
}

func (f *Folder) remove(name string) error {
	if err := os.Remove(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
