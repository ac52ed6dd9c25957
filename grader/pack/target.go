package pack

import (
	"archive/zip"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

const workflowPath = ".github/workflows/etude.yml"

//go:embed workflow.yml.txt
var workflow string

// A target is a place where a pack can go without harm.
type target struct {
	path   string
	exists bool // as a folder that is empty, or holds an untouched pack
	isZip  bool
	url    string
}

func newTarget(c *course.Course, out string, options Options) (*target, error) {
	// A name before the host would be handed to every student, and may be a token.
	if !regexp.MustCompile(`^$|^(https?://|file://|ssh://git@|git@)[\w.~:/%+-]+$`).MatchString(options.EtudeURL) {
		return nil, errors.New("--etude-url: needs a git URL without a password or a token, such as https://git.example.edu/etude.git")
	}
	path, err := filepath.Abs(out)
	if err != nil {
		return nil, err
	}
	for _, own := range []string{"exercises", "reference"} {
		if inside, _ := filepath.Rel(filepath.Join(c.Dir, own), path); filepath.IsLocal(inside) {
			return nil, fmt.Errorf("%s lies among the course's own files; choose a place such as ../pack", out)
		}
	}
	t := &target{path: path, isZip: strings.EqualFold(filepath.Ext(path), ".zip"), url: options.EtudeURL}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return t, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil || t.isZip {
		return nil, fmt.Errorf("%s is there already; delete it, or choose another name", out)
	}
	t.exists = true
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() != ".git" && entry.Name() != ".DS_Store" }) {
		if err := checkUntouched(c, path); err != nil {
			return nil, fmt.Errorf("%s %w; choose a new folder", out, err)
		}
	}
	return t, nil
}

// checkUntouched makes sure that dir is a pack of the course that nobody has
// worked in. Work must neither be lost nor be handed out.
func checkUntouched(c *course.Course, dir string) error {
	old, err := course.Open(dir, kind.All)
	if err != nil || !old.Pack || !workspace.Is(dir) {
		return errors.New("holds other files")
	}
	if !old.IsKinOf(c) {
		return fmt.Errorf("holds a pack of the course %q", old.Title)
	}
	exercises, err := old.Exercises()
	if err != nil {
		return fmt.Errorf("holds a pack that does not load (%w)", err)
	}
	for _, e := range exercises {
		for _, language := range e.Languages {
			if s := grader.Read(dir, e, language); !errors.Is(s.Err, fs.ErrNotExist) && !s.IsUntouched() {
				return fmt.Errorf("has been worked in: %s is not the stub", s.Entry().Path)
			}
		}
	}
	if disk.Exists(dir, workspace.StateDir, "backups") {
		return fmt.Errorf("has been worked in: %s/backups holds solutions", workspace.StateDir)
	}
	return nil
}

// write makes the pack beside the target, and moves it there once it is whole.
func (t *target) write(ctx context.Context, files map[string]string) (notes []string, err error) {
	if err := os.MkdirAll(filepath.Dir(t.path), 0o777); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(t.path), ".etude-pack-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	staged := filepath.Join(scratch, "pack")
	if err := disk.CreateAll(filepath.Join(staged, course.PackDir), files); err != nil {
		return nil, err
	}
	if notes, err = t.makeWorkspace(ctx, staged); err != nil {
		return nil, err
	}
	switch {
	case t.isZip:
		archive := filepath.Join(scratch, "pack.zip")
		if err := writeZip(archive, staged); err != nil {
			return nil, err
		}
		return notes, os.Rename(archive, t.path)
	case !t.exists:
		return notes, os.Rename(staged, t.path)
	}
	// The folder may be a repository, so only what is etude's is exchanged.
	place, parked := filepath.Join(t.path, course.PackDir), filepath.Join(scratch, "old")
	if err := os.MkdirAll(filepath.Dir(place), 0o777); err != nil {
		return nil, err
	}
	if err := os.Rename(place, parked); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := os.Rename(filepath.Join(staged, course.PackDir), place); err != nil {
		_ = os.Rename(parked, place)
		return nil, err
	}
	return t.makeWorkspace(context.WithoutCancel(ctx), t.path)
}

// makeWorkspace makes a workspace of a folder that holds a pack's course.
func (t *target) makeWorkspace(ctx context.Context, dir string) (notes []string, err error) {
	c, err := course.Open(dir, kind.All)
	if err != nil {
		return nil, err
	}
	if _, _, err := workspace.Create(ctx, dir, workspace.Options{Language: c.Languages[0]}); err != nil {
		return nil, err
	}
	// An earlier workflow keeps its URL, and one that was edited stays as it is.
	head, tail, _ := strings.Cut(workflow, "{{url}}")
	old, err := text.Read(os.DirFS(dir), workflowPath, course.MaxSource)
	url := strings.TrimSuffix(strings.TrimPrefix(old, head), tail)
	if err == nil && old != head+url+tail {
		return []string{workflowPath + " differs from etude's, and was left alone"}, nil
	}
	if url = cmp.Or(t.url, url); url == "" {
		notes = append(notes, "its CI workflow needs a git URL of etude: pack with --etude-url, or set the Actions variable ETUDE_URL")
	}
	_ = os.Remove(filepath.Join(dir, workflowPath))
	return notes, disk.CreateAll(dir, map[string]string{workflowPath: head + url + tail})
}

func writeZip(path, dir string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), file.Close())
}
