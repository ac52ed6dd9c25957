package class

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A ledger tells etude's outputs from those that a person has written in, and
// keeps the latter from being lost.
type ledger struct {
	dir string

	mutex     sync.Mutex
	written   map[string]bool // the digests in writtenFile
	backupDir string          // this run's, once it has one
}

func openLedger(dir string) *ledger {
	l := &ledger{dir: dir, written: map[string]bool{}}
	for _, digest := range readLines(filepath.Join(dir, writtenFile)) {
		l.written[digest] = true
	}
	return l
}

func digestOf(content io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, content)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

func digestOfFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return digestOf(file)
}

// makeWay prepares for an output to get content with the digest, or to be removed
// if that is empty. It reports whether the file has that content already.
func (l *ledger) makeWay(name, digest string) (same bool, err error) {
	path, old := filepath.Join(l.dir, name), "none"
	info, absent := os.Lstat(path)
	if absent == nil && info.Mode().IsRegular() {
		if old, err = digestOfFile(path); err != nil {
			return false, err
		}
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	// Noted before it is written, so that after a kill the file is known either way.
	if digest != "" && !l.written[digest] {
		if err := appendLine(filepath.Join(l.dir, writtenFile), digest); err != nil {
			return false, err
		}
		l.written[digest] = true
	}
	if absent != nil || l.written[old] || info.Mode().IsRegular() && info.Size() == 0 {
		return old == digest, nil
	}
	return false, l.backUp(name)
}

// backUp moves a file into a folder of this run's own. It is listed in
// unfinishedFile, so that the run which finishes names it.
func (l *ledger) backUp(name string) error {
	for n := 1; l.backupDir == ""; n++ {
		dir := filepath.Join(BackupDir, fmt.Sprint(n))
		if _, err := os.Lstat(filepath.Join(l.dir, dir)); errors.Is(err, fs.ErrNotExist) {
			l.backupDir = dir
		} else if err != nil {
			return err
		}
	}
	backup := filepath.Join(l.backupDir, name)
	return cmp.Or(os.MkdirAll(filepath.Join(l.dir, filepath.Dir(backup)), 0o700),
		os.Rename(filepath.Join(l.dir, name), filepath.Join(l.dir, backup)),
		appendLine(filepath.Join(l.dir, unfinishedFile), backup))
}

func appendLine(path, line string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, line)
	return cmp.Or(err, file.Close())
}

// finish returns the backups that no run has named yet, and marks this one as finished.
func (l *ledger) finish() (backups []string, err error) {
	path := filepath.Join(l.dir, unfinishedFile)
	backups = slices.Sorted(slices.Values(readLines(path)))
	return backups, os.Remove(path)
}

func readLines(path string) []string {
	content, _ := os.ReadFile(path) // without the digests, files are backed up needlessly
	return strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
}
