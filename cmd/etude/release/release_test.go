package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/etude/grader/gradertest"
)

// .ci/install builds the Linux archive and runs what is in it.

func TestArchivesDependOnContentAlone(t *testing.T) {
	here := fstest.MapFS{"v1/etude": {Data: []byte("program"), Mode: 0o700, ModTime: time.Now()}, "v1/docs/ci.md": {Data: []byte("manual")}}
	there := fstest.MapFS{"v1/etude": {Data: []byte("program"), Mode: 0o666}, "v1/docs/ci.md": {Data: []byte("manual"), ModTime: time.Now()}}
	for name, pack := range map[string]func(fs.FS) ([]byte, error){"tar": tarred, "zip": zipped} {
		if !bytes.Equal(gradertest.Must(pack(here))(t), gradertest.Must(pack(there))(t)) {
			t.Errorf("times or modes change the %s", name)
		}
	}
	packed := gradertest.Must(zipped(here))(t)
	files := gradertest.Must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))(t)
	if got := gradertest.Must(fs.ReadFile(files, "v1/docs/ci.md"))(t); string(got) != "manual" {
		t.Errorf("the zip gives back %q", got)
	}
}

func TestBadOptionsBuildNothing(t *testing.T) {
	for _, c := range []struct{ version, target, want string }{
		{"v1", "linux/amd46", `did you mean "linux/amd64"`},
		{"../v 1", "linux/amd64", "cannot name a release"},
	} {
		out := t.TempDir()
		err := release(c.version, []string{c.target}, out)
		if err == nil || !strings.Contains(err.Error(), c.want) || len(gradertest.Must(os.ReadDir(out))(t)) > 0 {
			t.Errorf("%v: %v", c, err)
		}
	}
}
