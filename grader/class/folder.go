package class

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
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
	// AdjustmentsFile is the teacher's, and is only ever read.
	AdjustmentsFile = "adjustments.csv"
	FeedbackDir     = "feedback"
	BackupDir       = "backups"
	// StateDir has no dot, or CI services would leave it out of an artifact.
	StateDir = "state"

	claimFile      = StateDir + "/shard.json"
	runFile        = StateDir + "/run.json"
	unfinishedFile = StateDir + "/unfinished" // lists the backups since the last run that finished
	rewritingFile  = StateDir + "/rewriting"  // the last run to begin changed no result
	writtenFile    = StateDir + "/written"    // the digest of each output that was ever written
	lockFile       = StateDir + "/lock"
)

// A Folder is where a class's results go, and what a later run goes on from.
type Folder struct {
	Dir string
	// Gradebook, if set, is filled in and written with the results.
	Gradebook *gradebook.Sheet
	shard     Shard

	last *Run // the last run that finished, if any
	// stale says that the records may be ahead of the files made from them.
	stale bool

	// These are nil in a folder that is only read.
	lock    *flock.Flock
	staging *disk.Staging
	ledger  *ledger
}

type claim struct {
	Format int   `json:"format"`
	Shard  Shard `json:"shard"`
}

// OpenFolder makes or reopens the output folder of a shard, which the caller must
// close. It overwrites neither somebody else's files nor another shard's.
func OpenFolder(dir string, shard Shard) (*Folder, error) {
	f := &Folder{Dir: dir, shard: shard}
	if !f.has(StateDir + "/students") {
		for _, name := range []string{GradesFile, ResultsFile, PageFile, ChangesFile, GradebookFile, FeedbackDir, runFile, writtenFile} {
			if f.has(name) {
				return nil, fmt.Errorf("%s would be overwritten, and is not from an earlier run; move it, or choose another --out", f.path(name))
			}
		}
	}
	// Closed to other users, as which solutions run when etude is root.
	if err := cmp.Or(os.MkdirAll(f.path(StateDir+"/students"), 0o700), os.MkdirAll(f.path(FeedbackDir), 0o700)); err != nil {
		return nil, err
	}
	if err := f.acquire(); err != nil {
		return nil, err
	}
	if err := f.claim(); err != nil {
		f.Close()
		return nil, err
	}
	f.stale = f.has(unfinishedFile)
	f.last, _ = f.readRun() // without it there is only nothing to compare with
	return f, nil
}

// acquire readies the folder for writing, unless another etude is at work in it.
func (f *Folder) acquire() (err error) {
	f.lock = flock.New(f.path(lockFile))
	if locked, err := f.lock.TryLock(); err == nil && !locked { // some file systems have no locks
		return fmt.Errorf("another etude is writing to %s; wait for it, or choose another --out", f.Dir)
	}
	if f.staging, err = disk.NewStaging(f.path(StateDir)); err != nil {
		f.Close()
		return err
	}
	f.ledger = openLedger(f.Dir)
	return nil
}

// claim makes the folder this shard's, unless it is another's.
func (f *Folder) claim() error {
	owner := claim{Format, f.shard}
	if _, err := f.read(claimFile, &owner); errors.Is(err, errNewer) {
		return err
	} else if owner.Shard != f.shard {
		return fmt.Errorf("%s holds %s, and this is %s; give each its own --out", f.Dir, owner.Shard.describe(), f.shard.describe())
	}
	return f.store(claimFile, func(w io.Writer) error { return json.NewEncoder(w).Encode(owner) })
}

// Close lets another run write to the folder.
func (f *Folder) Close() {
	if f.staging != nil {
		f.staging.Close()
	}
	_ = f.lock.Close()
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
		if len(row.Scores) != len(run.Exercises) || len(row.ownScores()) != len(run.Exercises) || filepath.Base(row.Feedback) != row.Feedback {
			return nil, fmt.Errorf("%s is damaged at %s", f.path(runFile), row.ID)
		}
	}
	return run, nil
}

func recordFile(student string) string { return StateDir + "/students/" + cache.Key(student) + ".json" }

// load returns what is stored of a student. A record that is missing or
// damaged is an empty one, so the work is graded again.
func (f *Folder) load(student string) (r record, stored []byte) {
	stored, err := f.read(recordFile(student), &r)
	if err != nil {
		return record{}, nil
	}
	return r, stored
}

// begin marks the folder as unfinished until its results are published. A run that
// only rewrites them leaves the records in step with runFile, wherever it stops.
func (f *Folder) begin(rewriting bool) error {
	mark := os.RemoveAll
	if rewriting {
		mark = func(path string) error { return os.WriteFile(path, nil, 0o600) }
	}
	return cmp.Or(mark(f.path(rewritingFile)), appendLine(f.path(unfinishedFile), ""))
}

// save stores a record and its feedback, unless they are there already.
func (f *Folder) save(r record, stored []byte, feedback string, run *Run) (changed bool, err error) {
	encoded, err := json.Marshal(r)
	if changed = !bytes.Equal(encoded, stored); err == nil && changed {
		err = f.store(recordFile(r.ID), disk.Content(encoded))
	}
	if err != nil {
		return false, err
	}
	// Not flushed: it is compared, and so mended, on every run.
	name, content := FeedbackDir+"/"+feedback, []byte(r.feedback(run))
	digest, _ := digestOf(bytes.NewReader(content))
	if same, err := f.ledger.makeWay(name, digest); same || err != nil {
		return changed, err
	}
	return changed, os.WriteFile(f.path(name), content, 0o600)
}

// store writes a file below StateDir, whole or not at all.
func (f *Folder) store(name string, fill func(io.Writer) error) error {
	staged, err := f.staging.Stage(0o600, fill)
	if err != nil {
		return err
	}
	return disk.Move(staged, f.path(name))
}

// write is store for an output, which a person may have edited.
func (f *Folder) write(name string, fill func(io.Writer) error) error {
	staged, err := f.staging.Stage(0o600, fill)
	if err != nil {
		return err
	}
	digest, err := digestOfFile(staged)
	if err != nil {
		return err
	}
	if _, err := f.ledger.makeWay(name, digest); err != nil {
		return err
	}
	return disk.Move(staged, f.path(name))
}

// remove removes an output, or backs it up if it was edited.
func (f *Folder) remove(name string) error {
	_, err := f.ledger.makeWay(name, "")
	if err == nil && f.has(name) {
		err = os.Remove(f.path(name))
	}
	return err
}

// openFinished returns a folder that is only read, and the run that has finished in it.
func openFinished(dir string) (*Folder, *Run, error) {
	f := &Folder{Dir: dir}
	if !f.has(claimFile) {
		return nil, nil, notOutputError(dir)
	}
	run, err := f.readRun()
	if f.has(unfinishedFile) && !f.has(rewritingFile) || errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("the last run in %s is unfinished; run it again, and it goes on from where it stopped", dir)
	} else if err == nil {
		f.shard = run.Shard
	}
	return f, run, err
}

func notOutputError(dir string) error {
	return fmt.Errorf("%s is not an output folder of `etude grade`: it has no %s", dir, claimFile)
}

// admit checks what could stop a run before any time is spent on it, and returns its adjustments.
func (f *Folder) admit(terms Terms, students []handin.Student) (edits, error) {
	if last := f.last; last != nil && last.Assignment != "" && last.Assignment != terms.Assignment && !slices.Equal(last.ids(), terms.ids()) {
		return nil, fmt.Errorf("%s holds the assignment %q; name that with --assignment, or choose another --out", f.Dir, last.Assignment)
	}
	return f.readEdits(terms, students)
}
