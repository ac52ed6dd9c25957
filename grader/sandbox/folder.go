package sandbox

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"example.com/etude/grader/internal/disk"
)

// TempDir makes a private folder that goes when the sandbox is closed.
func (s *Sandbox) TempDir() (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	dir, err := os.MkdirTemp(s.root.Dir, "")
	if errors.Is(err, fs.ErrNotExist) { // the system's temporary files were cleared
		if err = s.makeRoot(); err == nil {
			dir, err = os.MkdirTemp(s.root.Dir, "")
		}
	}
	return dir, s.Explain(err)
}

// makeRoot makes the folder that holds all the others, and clears those that a
// killed etude left.
func (s *Sandbox) makeRoot() error {
	root, err := disk.NewStaging(s.tempDir)
	if err != nil {
		return err
	}
	if s.root != nil {
		s.root.Close()
	}
	s.root = root
	// A cell's user must reach its own folder, but need not see the others.
	return cmp.Or(os.Chmod(root.Dir, 0o711), os.Chmod(filepath.Dir(root.Dir), 0o711))
}

// removeAll also removes folders that were made unreadable.
func removeAll(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir) // what is left goes with the system's temporary files
}

// folderUsage is what a cell's folder holds.
type folderUsage struct {
	size     int64
	modified time.Time // the last change to anything in it
	overfull bool      // it holds too much, or hides what it holds
}

// measureFolder takes the bytes of files that are open but have no name.
func (c *Cell) measureFolder(unnamed int64) (folderUsage, error) {
	u, count := folderUsage{size: unnamed}, -1-c.given
	err := filepath.WalkDir(c.Dir, func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case err == nil:
		case path == c.Dir && errors.Is(err, fs.ErrNotExist):
			return &Shortage{Cause: "etude's temporary files in " + c.sandbox.tempDir + " were removed while in use"}
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR),
			errors.Is(err, fs.ErrPermission) && runtime.GOOS == "windows": // the process is removing or replacing it
			return nil
		case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.ENAMETOOLONG):
			u.overfull = true
			return fs.SkipAll
		default:
			return err
		}
		if info.ModTime().After(u.modified) {
			u.modified = info.ModTime()
		}
		if !entry.IsDir() {
			u.size += info.Size()
		}
		count++
		if u.overfull = u.size > MaxDisk || count > MaxFiles; u.overfull {
			return fs.SkipAll
		}
		return nil
	})
	return u, err
}

// writeShared writes a file with a mode, whatever the umask.
func writeShared(path string, content []byte, mode fs.FileMode) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return cmp.Or(err, file.Chmod(mode), file.Close())
}
