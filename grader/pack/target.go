package pack

import (
	"archive/zip"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"go/version"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/archive"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

const workflowPath = ".github/workflows/etude.yml"

//go:embed workflow.yml.txt
var workflow string

// The step that installs packages comes before the one that grades.
const (
	gradeStep   = "      - name: Grade\n"
	installStep = `      - name: Install packages
        run: |
          python3 -m venv "$RUNNER_TEMP/python"
          "$RUNNER_TEMP/python/bin/python" -m pip install --quiet %s
          echo "ETUDE_PYTHON=$RUNNER_TEMP/python/bin/python" >>"$GITHUB_ENV"

`
)

var installStepPattern = text.Pattern(fmt.Sprintf(regexp.QuoteMeta(installStep), `[\w. -]+`))

var goVersionPattern = text.Pattern(`go-version: "(1\.\d+)"`)

// raiseGoVersion gives an earlier workflow the Go that builds this etude, unless it has a later one.
func raiseGoVersion(old string) string {
	had, needed := goVersionPattern().FindStringSubmatch(old), goVersionPattern().FindStringSubmatch(workflow)
	if had == nil || version.Compare("go"+had[1], "go"+needed[1]) > 0 {
		return old
	}
	return strings.Replace(old, had[0], needed[0], 1)
}

// A target is a place where a pack can go without harm.
type target struct {
	course *course.Course
	name   string // as it was typed
	path   string

	packages []string // that its workflow installs
	exists   bool     // as a folder that is empty, or holds an untouched pack
	isZip    bool
	url      string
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
	t := &target{course: c, name: out, path: path, isZip: archive.IsZip(path), url: options.EtudeURL}
	return t, t.check()
}

// check makes sure that nothing is in the way, and clears what a killed etude has left.
func (t *target) check() error {
	disk.ClearStaging(filepath.Dir(t.path))
	_, err := os.Lstat(t.path)
	if t.exists = !errors.Is(err, fs.ErrNotExist); !t.exists {
		return nil
	}
	clearStagingBelow(t.path)
	_ = syscall.Rmdir(filepath.Join(t.path, workspace.StateDir)) // if it is empty
	entries, err := os.ReadDir(t.path)
	if err != nil || t.isZip {
		return fmt.Errorf("%s is there already; delete it, or choose another name", t.name)
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() != ".git" && entry.Name() != ".DS_Store" }) {
		if err := checkUntouched(t.course, t.path); err != nil {
			return fmt.Errorf("%s %w; choose a new folder", t.name, err)
		}
	}
	return nil
}

// clearStagingBelow clears the folders in which a pack has files.
func clearStagingBelow(dir string) {
	disk.ClearStaging(dir)
	for _, own := range []string{workspace.StateDir, "exercises", ".github"} {
		_ = filepath.WalkDir(filepath.Join(dir, own), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				disk.ClearStaging(path)
			}
			return nil
		})
	}
}

// checkUntouched makes sure that dir is a pack of the course that nobody has
// worked in. Work must neither be lost nor be handed out.
func checkUntouched(c *course.Course, dir string) error {
	old, err := workspace.OpenPack(dir)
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
			for _, stub := range e.StubFiles(language) {
				for _, form := range course.Forms(old.Lang(language), stub.Path) {
					now, err := text.Read(os.DirFS(dir), form, course.MaxNotebook)
					// A pack that was cut short may have left the file empty, or an earlier stub.
					isStub := now == "" || slices.Equal(strings.Fields(now), strings.Fields(stub.Content())) || workspace.WasGiven(dir, form, now)
					if !errors.Is(err, fs.ErrNotExist) && (err != nil || !isStub) {
						return fmt.Errorf("has been worked in: %s is not the stub", form)
					}
				}
			}
		}
	}
	if disk.Exists(dir, workspace.StateDir, "backups") {
		return fmt.Errorf("has been worked in: %s/backups holds solutions", workspace.StateDir)
	}
	return checkUnedited(old.FS)
}

// write makes the pack beside the target, and moves it there once it is whole.
func (t *target) write(ctx context.Context, files map[string]string) (notes []string, err error) {
	staging, err := disk.NewStaging(filepath.Dir(t.path))
	if err != nil {
		return nil, err
	}
	defer staging.Close()
	staged := filepath.Join(staging.Dir, "pack")
	files[checksumsFile] = checksums(files)
	if err := disk.CreateAll(filepath.Join(staged, course.PackDir), files); err != nil {
		return nil, err
	}
	if notes, err = t.makeWorkspace(ctx, staged); err != nil {
		return nil, err
	}
	if err := t.check(); err != nil { // making the pack may have taken minutes
		return nil, err
	}
	switch {
	case t.isZip:
		return notes, disk.Write(t.path, 0o666, func(w io.Writer) error {
			zipped := zip.NewWriter(w)
			return errors.Join(zipped.AddFS(os.DirFS(staged)), zipped.Close())
		})
	case !t.exists:
		return notes, os.Rename(staged, t.path)
	}
	// The folder may be a repository, so only what is etude's is exchanged. A pack that was cut
	// short is finished first, or its stubs would count as edited.
	ctx = context.WithoutCancel(ctx)
	if old, err := workspace.OpenPack(t.path); err == nil {
		if _, _, err := workspace.Create(ctx, t.path, workspace.Options{Language: old.Languages[0]}); err != nil {
			return nil, err
		}
	}
	if err := workspace.ExchangePack(t.path, filepath.Join(staged, course.PackDir)); err != nil {
		return nil, err
	}
	return t.makeWorkspace(ctx, t.path)
}

// makeWorkspace makes a workspace of a folder that holds a pack's course.
func (t *target) makeWorkspace(ctx context.Context, dir string) (notes []string, err error) {
	c, err := course.Open(dir, kind.All)
	if err != nil {
		return nil, err
	}
	_, changes, err := workspace.Create(ctx, dir, workspace.Options{Language: c.Languages[0]})
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(changes.Backups)) {
		notes = append(notes, fmt.Sprintf("%s had been edited, and is kept as %s", name, changes.Backups[name]))
	}
	// An earlier workflow keeps its URL, and one that was edited stays as it is.
	head, tail, _ := strings.Cut(workflow, "{{url}}")
	old, err := text.Read(os.DirFS(dir), workflowPath, course.MaxSource)
	old = raiseGoVersion(installStepPattern().ReplaceAllString(old, ""))
	url := strings.TrimSuffix(strings.TrimPrefix(old, head), tail)
	if !errors.Is(err, fs.ErrNotExist) && (old != head+url+tail || strings.ContainsAny(url, "'\n")) {
		return append(notes, workflowPath+" differs from etude's, and was left alone"), nil
	}
	if url = cmp.Or(t.url, url); url == "" {
		notes = append(notes, "its CI workflow needs a git URL of etude: pack with --etude-url, or set the Actions variable ETUDE_URL")
	}
	if len(t.packages) > 0 {
		tail = strings.Replace(tail, gradeStep, fmt.Sprintf(installStep, strings.Join(t.packages, " "))+gradeStep, 1)
	}
	return notes, disk.Replace(filepath.Join(dir, workflowPath), []byte(head+url+tail))
}
