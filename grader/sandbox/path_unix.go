//go:build unix

package sandbox

import "path/filepath"

// from returns a path as a process in dir would take it.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
