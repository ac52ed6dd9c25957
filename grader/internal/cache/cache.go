// Package cache keeps results on disk under keys made from their content. What
// is damaged counts as missing, so the caller makes it again.
package cache

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"example.com/etude/grader/internal/disk"
)

// MaxBytes bounds the entries on disk. Large ones go first, and among those
// the least recently used.
const MaxBytes = 256 << 20

const (
	// A use is noted at most this often.
	touchInterval = time.Minute
	// Entries of this size, which are mostly programs, are evicted before any smaller one.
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
	c := &Cache{Dir: dir, limit: MaxBytes}
	if err := cmp.Or(err, c.create()); err != nil {
		return nil, fmt.Errorf("%w; set ETUDE_CACHE to a folder that etude may write", err)
	}
	disk.ClearStaging(dir)
	return c, nil
}

// create makes the folder, unless it is there. It holds expected values, which
// other users must not read.
func (c *Cache) create() error { return os.MkdirAll(c.Path(""), 0o700) }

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

// Path returns where the entry with the key lies. An entry is its content, and
// then a line with the checksum of its key and content.
func (c *Cache) Path(key string) string { return filepath.Join(c.Dir, "entries", key) }

// Has reports whether an entry exists, and notes its use.
func (c *Cache) Has(key string) bool { return touch(c.Path(key)) }

func touch(path string) bool {
	info, err := os.Stat(path)
	if now := time.Now(); err == nil && now.Sub(info.ModTime()) > touchInterval {
		_ = os.Chtimes(path, now, now) // at worst it is removed early and made again
	}
	return err == nil
}

var castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

func checksumLine(key string, content []byte) []byte {
	return fmt.Appendf(nil, "\n%08x\n", crc32.Update(crc32.Checksum([]byte(key), castagnoli()), castagnoli(), content))
}

// GetBytes returns an entry, and reports whether there was a sound one.
func (c *Cache) GetBytes(key string) ([]byte, bool) {
	stored, err := os.ReadFile(c.Path(key))
	if err != nil {
		_ = c.create() // it may have been removed, and toolchains are run in it
		return nil, false
	}
	end := max(0, len(stored)-len(checksumLine("", nil)))
	return stored[:end], bytes.Equal(stored[end:], checksumLine(key, stored[:end])) && c.Has(key)
}

// PutBytes needs no temporary file and no flush, since a torn entry is a missing
// one. A failure costs only time, and so is not reported.
func (c *Cache) PutBytes(key string, content []byte) {
	_, _ = c.create(), os.RemoveAll(c.Path(key)) // what is there may not be writable
	if os.WriteFile(c.Path(key), slices.Concat(content, checksumLine(key, content)), 0o600) != nil {
		_ = os.Remove(c.Path(key))
	}
	if strings.HasPrefix(key, "0") { // one write in 16, since it looks over the whole cache
		c.Trim()
	}
}

// Get reads an entry into target and reports whether there was a sound one.
func (c *Cache) Get(key string, target any) bool {
	content, ok := c.GetBytes(key)
	return ok && json.Unmarshal(content, target) == nil
}

// Put stores v.
func (c *Cache) Put(key string, v any) {
	if content, err := json.Marshal(v); err == nil {
		c.PutBytes(key, content)
	}
}

// GetFile gives the caller a copy of a program at path, which all may run, and
// reports whether there was a sound one.
func (c *Cache) GetFile(key, path string) bool {
	content, ok := c.GetBytes(key)
	if !ok {
		return false
	}
	// A process forked meanwhile would hold the file open for writing, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return cmp.Or(os.WriteFile(path, content, 0o700), os.Chmod(path, 0o755)) == nil
}

// PutFile stores a copy of a program.
func (c *Cache) PutFile(key, path string) {
	if content, err := os.ReadFile(path); err == nil {
		c.PutBytes(key, content)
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
