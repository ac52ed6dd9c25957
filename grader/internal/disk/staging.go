package disk

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const stagingPrefix = ".etude-tmp-"

// A Staging is a temporary folder in which files are made before they are moved
// into place. It is locked while in use, so one that a killed process left can
// be told from one that is needed.
type Staging struct {
	Dir  string
	lock *flock.Flock
}

// NewStaging makes a staging folder in parent, and first clears the abandoned
// ones there. The caller must close it.
func NewStaging(parent string) (*Staging, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return nil, err
	}
	ClearStaging(parent)
	root, err := os.MkdirTemp(parent, stagingPrefix)
	if err != nil {
		return nil, err
	}
	s := &Staging{Dir: filepath.Join(root, "files"), lock: flock.New(filepath.Join(root, "lock"))}
	_ = s.lock.Lock() // on a file system without locks, nobody clears it either
	// Made under the lock, as ClearStaging goes by this folder.
	if err := os.Mkdir(s.Dir, 0o777); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close removes the folder and all that is left in it.
func (s *Staging) Close() {
	_ = s.lock.Close()
	_ = os.RemoveAll(filepath.Dir(s.Dir))
}

// ClearStaging removes the staging folders in parent that no process is using.
func ClearStaging(parent string) {
	found, _ := fs.Glob(os.DirFS(parent), stagingPrefix+"*/files")
	for _, name := range found {
		dir := filepath.Join(parent, name)
		s := Staging{Dir: dir, lock: flock.New(filepath.Join(filepath.Dir(dir), "lock"), flock.SetFlag(os.O_RDWR))}
		if abandoned, _ := s.lock.TryLock(); abandoned {
			s.Close()
		}
	}
}

// Stage writes a new file in the folder, through to the disk, and returns its path.
func (s *Staging) Stage(mode fs.FileMode, fill func(io.Writer) error) (string, error) {
	file, err := os.OpenFile(filepath.Join(s.Dir, rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", err
	}
	buffered := bufio.NewWriter(file)
	return file.Name(), cmp.Or(fill(buffered), buffered.Flush(), file.Sync(), file.Close())
}

// Move puts a staged file in the place of the one at path, whose mode it takes.
func Move(staged, path string) error {
	if old, err := os.Stat(path); err == nil {
		_ = os.Chmod(staged, old.Mode().Perm()) // some mounts have no modes
	}
	return os.Rename(staged, path)
}

// Write writes a file whole or not at all, and the folders above it. The mode is
// that of a new file.
func Write(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	s, err := NewStaging(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer s.Close()
	staged, err := s.Stage(mode, fill)
	if err != nil {
		return err
	}
	return Move(staged, path)
}

// Replace is Write for content that is at hand and is no secret.
func Replace(path string, content []byte) error { return Write(path, 0o666, Content(content)) }

// Content returns the fill that writes the bytes.
func Content(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}
