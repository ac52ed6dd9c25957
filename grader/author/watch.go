package author

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// A Verification is a run of `etude verify`.
type Verification struct {
	Dir     string // in the course
	IDs     []string
	Options Options
	Grading grader.Options
	Out     io.Writer
	Painter report.Painter
	// Quiet leaves out the exercises that are sound.
	Quiet bool
	// Terminal says that Out can show a line of progress and take it back.
	Terminal bool
}

// Run verifies once, and prints each proof and the sum.
func (v Verification) Run(ctx context.Context) (Tally, error) {
	return v.run(ctx, func(Proof) bool { return !v.Quiet })
}

func (v Verification) run(ctx context.Context, showSound func(Proof) bool) (tally Tally, err error) {
	c, err := Open(v.Dir)
	if err != nil {
		return tally, err
	}
	g, err := grader.New(c, v.Grading)
	if err != nil {
		return tally, err
	}
	defer g.Close()
	defer v.status("")
	if err := Verify(ctx, g, v.IDs, v.Options, func(proof Proof) {
		v.status("")
		if tally.Add(proof); !proof.Sound() || showSound(proof) {
			fmt.Fprintln(v.Out, proof.Text(v.Painter))
		}
	}, v.status); err != nil {
		return tally, err
	}
	_, err = fmt.Fprintln(v.Out, tally)
	return tally, err
}

// status replaces the line of progress.
func (v Verification) status(line string) {
	if v.Terminal {
		fmt.Fprint(v.Out, "\x1b[K", line, "\r")
	}
}

// settleTime lets an editor finish a save, or git a checkout.
const settleTime = 50 * time.Millisecond

// Watch verifies at the start and after every save, until ctx ends. A save
// cancels the run before it.
func (v Verification) Watch(ctx context.Context) error {
	root, err := Root(v.Dir)
	if err != nil {
		return err
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer notifier.Close()
	for first := true; ctx.Err() == nil; first = false {
		if err := v.listen(notifier, root); err != nil {
			return fmt.Errorf("%w; name the exercises to watch", err)
		}
		running, cancel := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			// Of a whole course, only what the save touched is news.
			_, err := v.run(running, func(p Proof) bool { return !v.Quiet && (first || !p.Recalled || len(v.IDs) > 0) })
			if err != nil && running.Err() == nil {
				fmt.Fprintln(v.Out, text.Safe(err.Error()))
			}
			if running.Err() == nil {
				fmt.Fprint(v.Out, "Watching for saves; Ctrl-C stops.\n\n")
			}
		}()
		saved := awaitSave(ctx, notifier)
		cancel()
		<-done
		if ctx.Err() == nil {
			name, _ := filepath.Rel(root, saved)
			fmt.Fprintf(v.Out, "── %s  %s\n", time.Now().Format(time.TimeOnly), text.Line(filepath.ToSlash(name)))
		}
	}
	return nil
}

// listen follows the folders of the exercises, also those that are new.
func (v Verification) listen(notifier *fsnotify.Watcher, root string) error {
	for _, top := range []string{filepath.Join(root, "exercises"), filepath.Join(root, "reference")} {
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil // a folder may go at any time
			}
			isNamed := slices.ContainsFunc(v.IDs, func(id string) bool { return course.IDOf(id) == entry.Name() })
			if disk.IsScratch(path) || filepath.Dir(path) == top && len(v.IDs) > 0 && !isNamed {
				return fs.SkipDir
			}
			return notifier.Add(path)
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// awaitSave returns the last file that changed, once all is quiet.
func awaitSave(ctx context.Context, notifier *fsnotify.Watcher) (saved string) {
	var quiet <-chan time.Time
	for {
		select {
		case event := <-notifier.Events:
			if event.Op != fsnotify.Chmod && !disk.IsScratch(event.Name) {
				saved, quiet = event.Name, time.After(settleTime)
			}
		case <-notifier.Errors: // events were lost, so anything may have changed
			quiet = time.After(settleTime)
		case <-quiet:
			return saved
		case <-ctx.Done():
			return ""
		}
	}
}
