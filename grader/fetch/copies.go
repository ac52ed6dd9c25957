package fetch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/archive"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/kind"
)

// keepCopiesFor outlasts a term's break, since the zip may be long gone.
const keepCopiesFor = 400 * 24 * time.Hour

// copiesDir returns the folder that holds the copies, each under its revision.
// A copy never changes, so that workspaces and running etudes can share it.
func copiesDir() (string, error) {
	c, err := cache.Open()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(c.Dir, "courses")
	return dir, os.MkdirAll(dir, 0o700)
}

// addCopy stores a copy, and returns its revision. fill writes it into an empty
// folder. Copies that have long been unused are removed first.
func addCopy(fill func(dir string) (revision string, err error)) (string, error) {
	dir, err := copiesDir()
	if err != nil {
		return "", err
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepCopiesFor {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	staged, err := disk.NewStaging(dir)
	if err != nil {
		return "", err
	}
	defer staged.Close()
	revision, err := fill(staged.Dir)
	if err != nil {
		return "", err
	}
	if kept := filepath.Join(dir, revision); disk.Exists(kept) && !isWhole(kept, os.DirFS(staged.Dir)) {
		_ = os.RemoveAll(kept)
	}
	if err := os.Rename(staged.Dir, filepath.Join(dir, revision)); err != nil && !disk.Exists(dir, revision) {
		return "", err
	}
	return revision, nil
}

// isWhole reports whether a copy still has each of the original's files as it is.
func isWhole(dir string, original fs.FS) bool {
	return fs.WalkDir(original, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		want, _ := fs.ReadFile(original, name)
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, want) {
			return fs.ErrInvalid
		}
		return nil
	}) == nil && disk.Exists(dir)
}

// openCopy opens the course in a copy, inside any folders that wrap it. A copy is
// fresh if it has just been held against its original.
func openCopy(origin Origin, fresh bool) (*course.Course, error) {
	if _, err := hex.DecodeString(origin.Revision); err != nil || origin.Revision == "" {
		return nil, fs.ErrNotExist
	}
	dir, err := copiesDir()
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, origin.Revision)
	if fresh {
		_ = writeChecksums(dir) // a cache that cannot be written still serves
	} else if !matchesChecksums(dir) {
		return nil, fs.ErrInvalid
	}
	_ = os.Chtimes(dir, time.Time{}, time.Now()) // at worst it is fetched again
	for !holdsCourse(dir) {
		entries, _ := os.ReadDir(dir)
		if len(entries) != 1 {
			return nil, fmt.Errorf("%s holds neither a course nor a pack: it has no %s", origin.Place, course.ManifestPath)
		}
		dir = filepath.Join(dir, entries[0].Name())
	}
	c, err := course.Open(dir, kind.All)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin.Place, err)
	}
	if filepath.IsAbs(origin.Place) {
		c.CopyOf = origin.Place
	}
	return c, nil
}

func unzip(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	files, err := archive.Open(file, info.Size())
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	revision := hex.EncodeToString(hash.Sum(nil)[:20])
	if dir, err := copiesDir(); err != nil || isWhole(filepath.Join(dir, revision), files) {
		return revision, err
	}
	return addCopy(func(dir string) (string, error) {
		if err := os.CopyFS(dir, files); err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
		return revision, nil
	})
}
