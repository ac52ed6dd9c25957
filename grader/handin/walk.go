package handin

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/internal/archive"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// Limits on one student's hand-in, beside those of package archive on each zip.
const (
	MaxFiles   = 50_000
	MaxDepth   = 40 // folders within folders
	MaxZips    = 200
	MaxNesting = 4 // zips within zips
)

// A file is anything in a hand-in that is not a folder.
type file struct {
	item
	path string // from the top of the hand-in
}

// A walk lists one hand-in. It follows no link.
type walk struct {
	class    *Class
	files    []file
	refusals []string // a folder or a zip that is refused gives no files
	fault    error    // of this machine, and so not the student's

	seen, zips int
	copied     int64
	closers    []func()
}

func (c *Class) list(tops []item) *walk {
	w := &walk{class: c}
	for _, top := range tops {
		if top.mode.IsDir() && len(tops) == 1 {
			w.addOrRefuse("", func() error { return w.addChecked(top, "", 0) })
		} else {
			w.addOrRefuse(top.name, func() error { return w.addChecked(top, top.name, 0) })
		}
	}
	slices.SortStableFunc(w.files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	return w
}

func (w *walk) close() {
	for _, closer := range w.closers {
		closer()
	}
}

// isMachineFault tells the system's errors from what is wrong with a hand-in.
func isMachineFault(err error) bool {
	_, ok := errors.AsType[*fs.PathError](err)
	return ok
}

// addOrRefuse takes back the files of a step that fails, and notes why.
func (w *walk) addOrRefuse(at string, step func() error) {
	before := len(w.files)
	err := step()
	if isMachineFault(err) {
		w.fault = err
	} else if err != nil {
		w.files = w.files[:before]
		w.refusals = append(w.refusals, fmt.Sprintf("%s was refused: %v", cmp.Or(at, "the hand-in"), err))
	}
}

// addChecked adds an item whose entries, if it is from a zip, are yet unchecked.
func (w *walk) addChecked(i item, at string, nesting int) error {
	if err := archive.Check(i.entries); err != nil {
		return err
	}
	return w.add(i, at, nesting)
}

func (w *walk) add(i item, at string, nesting int) error {
	switch w.seen++; {
	case w.seen > MaxFiles:
		return fmt.Errorf("it holds more than the limit of %s", text.Count(MaxFiles, "file"))
	case strings.Count(at, "/") > MaxDepth:
		return fmt.Errorf("it is nested deeper than the limit of %s", text.Count(MaxDepth, "folder"))
	case i.isZip():
		w.addOrRefuse(at, func() error { return w.addZip(i, at, nesting+1) })
		return nil
	case !i.mode.IsDir():
		if !i.mode.IsRegular() && i.disk == "" {
			return fmt.Errorf("%s is a link; hand in the file itself", at)
		}
		w.files = append(w.files, file{i, at})
		return nil
	}
	children, err := i.children()
	for _, child := range children {
		if err == nil && !isToolOutput(child.name) && !w.class.isOther(child) {
			err = w.add(child, path.Join(at, child.name), nesting)
		}
	}
	return err
}

// isToolOutput reports whether a name is that of an editor's, git's or an
// installer's files, in which there may be copies of solutions but no work.
func isToolOutput(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" ||
		slices.ContainsFunc(languages.All, func(l *lang.Language) bool { return slices.Contains(l.Reading.ToolFiles, name) })
}

func (w *walk) addZip(i item, at string, nesting int) error {
	if w.zips++; w.zips > MaxZips {
		return fmt.Errorf("the hand-in holds more than the limit of %s", text.Count(MaxZips, "zip"))
	} else if nesting > MaxNesting {
		return fmt.Errorf("it is nested deeper than the limit of %s", text.Count(MaxNesting, "zip"))
	}
	opened, err := w.onDisk(i)
	if err != nil {
		return err
	}
	content, err := unzip(opened)
	if err != nil {
		return err
	}
	return w.addChecked(content, at, nesting)
}

// onDisk opens a zip. One within another is copied out first, since a zip is
// read from its end and memory is to stay flat.
func (w *walk) onDisk(i item) (*os.File, error) {
	if i.disk != "" {
		opened, err := os.Open(i.disk)
		w.closers = append(w.closers, func() { opened.Close() })
		return opened, err
	}
	if w.copied += int64(i.entries[0].UncompressedSize64); w.copied > archive.MaxBytes {
		return nil, fmt.Errorf("the hand-in unpacks to more than the limit of %s", text.Bytes(archive.MaxBytes))
	}
	packed, err := i.open()
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	copied, err := os.CreateTemp("", "etude-zip-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(copied.Name()) // at once where the system allows it, so that a kill leaves nothing
	w.closers = append(w.closers, func() {
		copied.Close()
		os.Remove(copied.Name())
	})
	_, err = io.Copy(copied, packed)
	return copied, err
}
