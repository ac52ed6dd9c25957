package fetch_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader/fetch"
	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

func manifest(dir, title string) fstest.MapFS {
	return gradertest.Files("-- " + dir + "exercises/course.toml --\nformat = 1\nlanguages = [\"go\"]\ntitle = \"" + title + "\"\n")
}

func writeZip(t *testing.T, path string, files fs.FS) {
	file := gradertest.Must(os.Create(path))(t)
	archive := zip.NewWriter(file)
	if err := errors.Join(archive.AddFS(files), archive.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAZipIsKeptAsItWas(t *testing.T) {
	path := filepath.Join(t.TempDir(), "course é.zip")
	files := manifest("download/course-main/", "First")
	files["__MACOSX/._course"] = &fstest.MapFile{}
	writeZip(t, path, files)
	_, origin, err := fetch.Locate(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	writeZip(t, path, manifest(".etude/course/", "Second"))
	if c := gradertest.Must(fetch.Open(t.Context(), path))(t); c.Title != "Second" {
		t.Errorf("Open gave %q", c.Title)
	}
	if c, _, err := fetch.Reopen(t.Context(), origin, ""); err != nil || c.Title != "First" {
		t.Errorf("Reopen gave %v, %v", c, err)
	}
	t.Setenv("ETUDE_CACHE", t.TempDir())
	if c, _, err := fetch.Reopen(t.Context(), origin, ""); err != nil || c.Title != "Second" {
		t.Errorf("with an empty cache, Reopen gave %v, %v", c, err)
	}
	checkRepair(t, path)
}

// checkRepair damages the copy of a course so that it still opens.
func checkRepair(t *testing.T, src string) {
	t.Helper()
	c, origin, err := fetch.Locate(t.Context(), src)
	if err != nil {
		t.Fatal(err)
	}
	gradertest.Must(0, os.WriteFile(filepath.Join(c.Dir, "exercises/course.toml"), manifest("", "Damaged")["exercises/course.toml"].Data, 0o644))(t)
	if again, _, err := fetch.Reopen(t.Context(), origin, ""); err != nil || again.Title != c.Title {
		t.Errorf("with a damaged copy, Reopen gave %v, %v", again, err)
	}
}

func TestGit(t *testing.T) {
	gradertest.Need(t, "git")
	dir, own := gradertest.Dir(t, manifest("", "Spring")), gradertest.Dir(t, gradertest.Files("-- diary --\nprivate\n"))
	git := func(args ...string) {
		t.Helper()
		settings := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
		if output, err := exec.Command("git", append(settings, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	linked := os.Symlink(filepath.Join(own, "diary"), filepath.Join(dir, "link")) == nil
	git("init")
	git("add", ".")
	git("commit", "-m", "Start")
	git("branch", "spring")
	if err := os.WriteFile(filepath.Join(dir, "exercises/course.toml"), manifest("", "Autumn")["exercises/course.toml"].Data, 0o644); err != nil {
		t.Fatal(err)
	}
	git("commit", "-am", "Go on")
	t.Setenv("GIT_DIR", filepath.Join(own, "none")) // as in a git hook
	url := "file://" + filepath.ToSlash(dir)
	for src, want := range map[string]string{url: "Autumn", url + "#spring": "Spring", filepath.Join(dir, ".git"): "Autumn"} {
		c := gradertest.Must(fetch.Open(t.Context(), src))(t)
		if c.Title != want {
			t.Errorf("%s gave %q", src, c.Title)
		}
		if got, err := fs.ReadFile(c.FS, "link"); linked && (err != nil || string(got) == "private\n") {
			t.Errorf("the link gave %q, %v", got, err)
		}
	}
	checkRepair(t, url)
	if _, err := fetch.Open(t.Context(), url+"#--version"); err == nil || !strings.Contains(err.Error(), "branch --version") {
		t.Errorf("a branch that looks like an option gave %v", err)
	}
}

func TestBadSources(t *testing.T) {
	dir := gradertest.Dir(t, gradertest.Files("-- notes.txt --\nnot a zip\n"))
	writeZip(t, filepath.Join(dir, "other.zip"), gradertest.Files("-- a/b.txt --\n"))
	t.Setenv("PATH", "") // so that nothing here can reach git
	for src, want := range map[string]string{
		dir:                                            "neither a course nor a pack",
		filepath.Join(dir, "none"):                     "there is no ",
		filepath.Join(dir, "notes.txt"):                "the zip is damaged",
		filepath.Join(dir, "other.zip"):                "other.zip holds neither a course nor a pack",
		"--upload-pack=me@here:x":                      "is no git URL",
		"ext://program":                                "is no git URL",
		"https://example.invalid/c.zip":                "download the zip",
		"https://me:secret@example.invalid/course.git": "fetching https://example.invalid/course.git: git is not installed",
	} {
		if _, err := fetch.Open(t.Context(), src); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", src, err, want)
		}
	}
}
