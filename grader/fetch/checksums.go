package fetch

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/etude/grader/internal/disk"
)

// The checksums of a copy's files lie beside it, so that damage can be told without the original.
const checksumsEnding = ".checksums"

// writeChecksums notes the files of a copy that is known to be whole.
func writeChecksums(dir string) error {
	sums, files := map[string]uint32{}, os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		sums[name] = crc32.ChecksumIEEE(content)
		return err
	})
	if err != nil {
		return err
	}
	written, _ := json.Marshal(sums) // such a map always can be
	return disk.Replace(dir+checksumsEnding, written)
}

// matchesChecksums reports whether a copy is as it was noted. One without checksums passes.
func matchesChecksums(dir string) bool {
	_ = os.Chtimes(dir+checksumsEnding, time.Time{}, time.Now()) // it is kept as long as its copy
	written, err := os.ReadFile(dir + checksumsEnding)
	var sums map[string]uint32
	if err != nil || json.Unmarshal(written, &sums) != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	for name, sum := range sums {
		if content, err := os.ReadFile(filepath.Join(dir, name)); err != nil || crc32.ChecksumIEEE(content) != sum {
			return false
		}
	}
	return true
}
