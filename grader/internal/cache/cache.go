// Package cache keeps results on disk under keys made from their content.
package cache

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// MaxBytes bounds the entries on disk. Large ones go first, and among those
// the least recently used.
const MaxBytes = 256 << 20

const (
	// A use is noted at most this often.
	grain = time.Minute
	// Entries of this size, which are mostly programs, go before any smaller one.
	large = 512 << 10
	// Toolchain folders are removed whole, after this long unused.
	toolchainLife = 14 * 24 * time.Hour
)

// A Cache is a private folder that several processes may use at once.
type Cache struct {
	Dir   string
	limit int64
}

// Open returns the user's cache: $ETUDE_CACHE, or else the system's usual place.
func Open() (*Cache, error) {
	dir := os.Getenv("ETUDE_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w; set ETUDE_CACHE to a folder for etude's cache", err)
		}
		dir = filepath.Join(base, "etude")
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		// It holds expected values, which other users must not read.
		err = os.MkdirAll(filepath.Join(dir, "entries"), 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; set ETUDE_CACHE to a folder that etude may write", err)
	}
	return &Cache{Dir: dir, limit: MaxBytes}, nil
}

// Key returns a name that stands for the parts, as fmt prints them.
// Packs and workspaces store such names too, so the way of making them is fixed.
func Key(parts ...any) string {
	hash := sha256.New()
	for _, part := range parts {
		var printed []byte
		if raw, ok := part.([]byte); ok {
			printed = raw
		} else {
			printed = fmt.Append(nil, part)
		}
		fmt.Fprintln(hash, len(printed))
		hash.Write(printed)
	}
	return hex.EncodeToString(hash.Sum(nil)[:20])
}

// Path returns where the entry with the key lies.
func (c *Cache) Path(key string) string { return filepath.Join(c.Dir, "entries", key) }

// Has reports whether an entry exists, and notes its use.
func (c *Cache) Has(key string) bool { return touch(c.Path(key)) }

func touch(path string) bool {
	info, err := os.Stat(path)
	if now := time.Now(); err == nil && now.Sub(info.ModTime()) > grain {
		_ = os.Chtimes(path, now, now) // at worst it is removed early and made again
	}
	return err == nil
}

// Get reads an entry into target and reports whether there was a sound one.
func (c *Cache) Get(key string, target any) bool {
	stored, err := os.ReadFile(c.Path(key))
	return err == nil && json.Unmarshal(stored, target) == nil && c.Has(key)
}

// Put stores v. A full disk costs only time, so a failure is not reported; nor
// is the write flushed, since Get takes a torn entry for a missing one.
func (c *Cache) Put(key string, v any) {
	file, err := os.CreateTemp(filepath.Dir(c.Path(key)), "new-")
	if err != nil {
		return
	}
	if cmp.Or(json.NewEncoder(file).Encode(v), file.Close(), os.Rename(file.Name(), c.Path(key))) != nil {
		_ = os.Remove(file.Name())
	}
	c.written(key)
}

// GetFile gives the caller a program of its own at path, which no trimming can
// take away, and reports whether there was one.
func (c *Cache) GetFile(key, path string) bool {
	return c.Has(key) && duplicate(c.Path(key), path) == nil
}

// PutFile stores a copy of a file, whole or not at all.
func (c *Cache) PutFile(key, path string) error {
	defer c.written(key)
	return Install(path, c.Path(key))
}

// Install gives a file that never changes a second place, whole or not at all,
// also if the power fails.
func Install(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	staged := fmt.Sprint(to, ".", os.Getpid(), ".", time.Now().UnixNano())
	defer os.Remove(staged)
	if err := duplicate(from, staged); err != nil {
		return err
	}
	// Only Windows needs it open for writing, which elsewhere would keep it from being run.
	mode := os.O_RDONLY
	if runtime.GOOS == "windows" {
		mode = os.O_RDWR
	}
	file, err := os.OpenFile(staged, mode, 0)
	if err != nil {
		return err
	}
	if err := cmp.Or(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(staged, to)
}

// duplicate links to a file or, across disks, makes a copy that all may run.
func duplicate(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return cmp.Or(os.WriteFile(to, content, 0o700), os.Chmod(to, 0o755))
}

// ToolchainDir returns a folder for what is built once for a toolchain.
func (c *Cache) ToolchainDir(key string) (string, error) {
	dir := filepath.Join(c.Dir, "toolchains", key)
	if touch(dir) {
		return dir, nil
	}
	return dir, os.MkdirAll(dir, 0o700)
}

func (c *Cache) written(key string) {
	if strings.HasPrefix(key, "0") { // one write in 16, since it looks over the whole cache
		c.Trim()
	}
}

// Trim brings the cache back within its bounds.
func (c *Cache) Trim() {
	var total int64
	entries := newestFirst(filepath.Join(c.Dir, "entries"))
	// The programs of one large course would otherwise push out all its cases.
	slices.SortStableFunc(entries, func(a, b fs.FileInfo) int { return cmp.Compare(min(a.Size()/large, 1), min(b.Size()/large, 1)) })
	for _, entry := range entries {
		if total += entry.Size(); total > c.limit {
			_ = os.Remove(c.Path(entry.Name()))
		}
	}
	toolchains := filepath.Join(c.Dir, "toolchains")
	for _, entry := range newestFirst(toolchains) {
		if time.Since(entry.ModTime()) > toolchainLife {
			_ = os.RemoveAll(filepath.Join(toolchains, entry.Name()))
		}
	}
}

func newestFirst(dir string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return infos
}
