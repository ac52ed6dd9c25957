package verify

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/text"
)

// settleTime lets an editor finish a save, or git a checkout.
const settleTime = 50 * time.Millisecond

// Watch verifies at the start and after every save, until ctx ends. A save
// cancels the run before it.
func (c Command) Watch(ctx context.Context) error {
	root, err := fetch.RootAbove(c.Dir)
	if err != nil {
		return err
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer notifier.Close()
	for first := true; ctx.Err() == nil; first = false {
		if err := c.listen(notifier, root); err != nil {
			return fmt.Errorf("%w; name the exercises to watch", err)
		}
		running, cancel := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			// Of a whole course, only what the save touched is news.
			_, err := c.run(running, first || len(c.IDs) > 0)
			if err != nil && running.Err() == nil {
				fmt.Fprintln(c.Out, text.Safe(err.Error()))
			}
			if running.Err() == nil {
				fmt.Fprint(c.Out, "Watching for saves; Ctrl-C stops.\n\n")
			}
		}()
		saved := awaitSave(ctx, notifier)
		cancel()
		<-done
		if ctx.Err() == nil {
			name, _ := filepath.Rel(root, saved)
			fmt.Fprintf(c.Out, "── %s  %s\n", time.Now().Format(time.TimeOnly), text.Line(filepath.ToSlash(name)))
		}
	}
	return nil
}

// listen follows the folders of the exercises, also those that are new.
func (c Command) listen(notifier *fsnotify.Watcher, root string) error {
	for _, top := range []string{filepath.Join(root, "exercises"), filepath.Join(root, "reference")} {
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil // a folder may go at any time
			}
			isNamed := slices.ContainsFunc(c.IDs, func(id string) bool { return course.IDOf(id) == entry.Name() })
			if disk.IsScratch(path) || filepath.Dir(path) == top && len(c.IDs) > 0 && !isNamed {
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
		case <-notifier.Errors: //nolint:errcheck // whatever it says, events were lost and anything may have changed
			quiet = time.After(settleTime)
		case <-quiet:
			return saved
		case <-ctx.Done():
			return ""
		}
	}
}
