package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/BurntSushi/toml"

	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/text"
)

// settings is the content of workspace.toml, which is committed with the work.
type settings struct {
	Format       int    `toml:"format"`
	Language     string `toml:"language"`
	fetch.Origin        // empty if the workspace holds a pack
	// Given holds the fingerprint of each file as etude wrote it, which tells
	// an edited file from one that is only out of date.
	Given map[string]string `toml:"given"`
}

// readSettings opens a workspace as far as that can be done without its course.
func readSettings(dir string) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	dir = resolve(dir)
	w := &Workspace{Dir: dir, stateDir: filepath.Join(dir, StateDir)}
	if !disk.Exists(w.path(SettingsPath)) {
		return w, nil
	}
	// The format is decoded first and alone: a newer one may give other keys new types.
	var version struct{ Format int }
	var s settings
	written, err := text.Read(os.DirFS(dir), SettingsPath, course.MaxData)
	if err == nil {
		_, err = toml.Decode(written, &version)
	}
	if version.Format > Format {
		return nil, fmt.Errorf("%s: this etude reads format %d, not %d; install a newer etude", w.path(SettingsPath), Format, version.Format)
	}
	if err == nil {
		_, err = toml.Decode(written, &s)
	}
	if err == nil && (s.Format < 1 || s.Language == "") {
		err = errors.New("format or language is missing")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w\nRestore that file, or delete it and run `etude init` on the workspace with your course and language; your solutions stay", w.path(SettingsPath), err)
	}
	w.Language, w.origin = s.Language, s.Origin
	w.setGiven(s.Given)
	return w, nil
}

func (w *Workspace) writeSettings() error {
	written := bytes.NewBufferString("# Written by etude. Commit it with your work.\n")
	encoder := toml.NewEncoder(written)
	encoder.Indent = ""
	if err := encoder.Encode(settings{Format, w.Language, w.origin, w.given}); err != nil {
		return err
	}
	if old, err := os.ReadFile(w.path(SettingsPath)); err == nil && text.Decode(old) == written.String() {
		return nil
	}
	return disk.Replace(w.path(SettingsPath), written.Bytes())
}
