package fetch

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/etude/grader/internal/archive"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/text"
)

// A Folder is the files of a folder, a zip or a git repository, which need not be
// a course. Its links work as long as they stay inside it.
type Folder struct {
	fs.FS
	Name  string // without .zip or .git
	Place string // as the user gave it, without a password

	root    *os.Root
	staging *disk.Staging
}

// OpenFolder opens a Folder, which the caller must close.
func OpenFolder(ctx context.Context, src string) (*Folder, error) {
	f := &Folder{Place: withoutPassword(src)}
	if err := f.open(ctx, src); err != nil {
		f.Close()
		return nil, err
	}
	f.FS = f.root.FS()
	return f, nil
}

func (f *Folder) open(ctx context.Context, src string) (err error) {
	name, _, _ := strings.Cut(f.Place, "#")
	var info fs.FileInfo
	if !IsURL(src) {
		if info, err = os.Stat(src); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no %s; give a folder, a zip or a git URL", src)
		} else if err != nil {
			return err
		} else if src, err = filepath.Abs(src); err != nil {
			return err
		}
		name = filepath.ToSlash(src)
	}
	if f.Name = strings.TrimSuffix(path.Base(name), ".git"); IsArchive(f.Name) {
		f.Name = strings.TrimSuffix(f.Name, path.Ext(f.Name))
	}
	if info != nil && info.IsDir() && !isBareRepository(src) {
		f.root, err = os.OpenRoot(src)
		return err
	}
	copies, err := copiesDir()
	if err != nil {
		return err
	}
	if f.staging, err = disk.NewStaging(copies); err != nil {
		return err
	}
	if f.root, err = os.OpenRoot(f.staging.Dir); err != nil {
		return err
	}
	if info == nil || info.IsDir() {
		_, err = cloneInto(ctx, src, f.staging.Dir, true)
	} else if !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is neither a folder nor a zip", f.Place)
	} else if err = unpack(src, info.Size(), f.root); err != nil {
		err = fmt.Errorf("%s: %w", f.Place, err)
	}
	return err
}

// IsArchive reports whether a file is named as a zip, or as the zip of a problem package.
func IsArchive(name string) bool { return archive.IsZip(name) || path.Ext(name) == ".kpp" }

// OpenArchive opens a zip that lies in the folder.
func (f *Folder) OpenArchive(ctx context.Context, name string) (*Folder, error) {
	if _, err := f.root.Stat(name); err != nil { // it may be a link that leads out
		return nil, err
	}
	return OpenFolder(ctx, filepath.Join(f.root.Name(), name))
}

// Close removes the copy, if one was made.
func (f *Folder) Close() {
	if f.root != nil {
		f.root.Close()
	}
	if f.staging != nil {
		f.staging.Close()
	}
}

// unpack writes a zip's files and links. The root keeps every write inside itself.
func unpack(name string, size int64, root *os.Root) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	entries, err := archive.List(file, size)
	if err = cmp.Or(err, archive.Check(entries)); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := unpackEntry(entry, root); err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
	}
	return nil
}

func unpackEntry(entry *zip.File, root *os.Root) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if err := root.MkdirAll(path.Dir(entry.Name), 0o700); err != nil {
		return err
	}
	if entry.Mode()&fs.ModeSymlink != 0 {
		target, err := text.ReadAtMost(content, 4096)
		if err != nil {
			return err
		}
		return root.Symlink(string(target), entry.Name)
	}
	file, err := root.Create(entry.Name)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
