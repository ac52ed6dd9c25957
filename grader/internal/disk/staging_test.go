package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestOnlyAbandonedStagingIsCleared(t *testing.T) {
	parent := filepath.Join(t.TempDir(), "a [name]")
	used, err := NewStaging(parent)
	if err != nil {
		t.Fatal(err)
	}
	defer used.Close()
	abandoned, err := NewStaging(parent)
	if err != nil {
		t.Fatal(err)
	}
	_ = abandoned.lock.Close() // as the system does for a process that is killed
	if err := Replace(filepath.Join(parent, "file"), nil); err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir(parent); len(entries) != 2 || !Exists(used.Dir) {
		t.Errorf("want the file and the staging that is in use, got %v", entries)
	}
}

func TestAWriteIsWholeAndKeepsTheMode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := errors.Join(Write(path, 0o600, Content([]byte("first"))), Replace(path, []byte("second"))); err != nil {
		t.Fatal(err)
	}
	err := Write(path, 0o666, func(w io.Writer) error { return errors.Join(Content([]byte("half"))(w), io.ErrShortWrite) })
	if content, _ := os.ReadFile(path); err == nil || string(content) != "second" {
		t.Errorf("a failed write gave %v and left %q", err, content)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the mode became %v", info.Mode())
	}
}
