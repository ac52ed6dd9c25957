package cache

import (
	"cmp"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"

	"example.com/etude/grader/internal/disk"
)

// A Folder holds what is built once for a toolchain, as files that its tools
// read by path. The checksum of each is an entry of the cache.
type Folder struct {
	Dir string

	cache   *Cache
	checked sync.Map // by name, the stamp that a file had when it was last found whole
}

// Folder returns the folder with the name, and notes its use.
func (c *Cache) Folder(name string) *Folder {
	f := &Folder{Dir: filepath.Join(c.Dir, "toolchains", name), cache: c}
	touch(f.Dir)
	return f
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }
func (f *Folder) key(name string) string  { return Key("checksum", filepath.Base(f.Dir), name) }

// Has reports whether a file is there as it was put. It reads the file the first
// time, and again whenever its size or time has changed.
func (f *Folder) Has(name string) bool {
	stamp := disk.Stamp(f.path(name))
	if before, _ := f.checked.Load(name); before == stamp {
		return true
	}
	var sum uint32
	if !f.cache.Get(f.key(name), &sum) || !hasChecksum(f.path(name), sum) {
		return false
	}
	f.checked.Store(name, stamp)
	return true
}

// Recheck makes Has read every file again.
func (f *Folder) Recheck() { f.checked.Clear() }

// Put stores a file whole or not at all, since a tool may be reading it.
func (f *Folder) Put(name string, content []byte) error {
	sum, path := crc32.Checksum(content, castagnoli()), f.path(name)
	if !hasChecksum(path, sum) {
		if err := cmp.Or(f.cache.create(), os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
			return err
		}
		staging, err := disk.NewStaging(f.cache.Dir)
		if err != nil {
			return err
		}
		defer staging.Close()
		staged := filepath.Join(staging.Dir, "file")
		if err := os.WriteFile(staged, content, 0o644); err != nil {
			return err
		}
		if err := os.Rename(staged, path); err != nil {
			return err
		}
	}
	f.cache.Put(f.key(name), sum)
	f.checked.Store(name, disk.Stamp(path))
	return nil
}

func hasChecksum(path string, sum uint32) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	hash := crc32.New(castagnoli())
	_, err = io.Copy(hash, file)
	return err == nil && hash.Sum32() == sum
}
