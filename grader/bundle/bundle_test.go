package bundle

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"debug/elf"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/kind"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

func smallCourse(t *testing.T) fstest.MapFS {
	return gradertest.Files(string(gradertest.Must(os.ReadFile("testdata/course.txtar"))(t)))
}

func linuxBinary(t *testing.T) string {
	if runtime.GOOS != "linux" {
		t.Skip("a bundle needs a Linux etude")
	}
	return gradertest.Binary(t)
}

func write(t *testing.T, path string, content []byte) string {
	t.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o755)); err != nil {
		t.Fatal(err)
	}
	return path
}

func tarGz(t *testing.T, files fstest.MapFS) []byte {
	var packed bytes.Buffer
	compressor := gradertest.Must(gzip.NewWriterLevel(&packed, gzip.NoCompression))(t)
	archive := tar.NewWriter(compressor)
	if err := cmp.Or(archive.AddFS(files), archive.Close(), compressor.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func TestABundleHoldsTheChosenExercisesAndNothingElse(t *testing.T) {
	t.Parallel()
	binary := gradertest.Must(os.ReadFile(linuxBinary(t)))(t)
	release := write(t, filepath.Join(t.TempDir(), "etude.tar.gz"), tarGz(t, fstest.MapFS{"etude_v1/README.md": {}, "etude_v1/etude": {Data: binary}}))
	dir := gradertest.Dir(t, smallCourse(t))
	hidden := filepath.Join(dir, "exercises/negate/hidden")
	if err := cmp.Or(os.Rename(hidden, filepath.Join(dir, "common")), os.Symlink("../../common", hidden)); err != nil {
		t.Fatal(err)
	}
	c := gradertest.Must(course.Open(dir, kind.All))(t)
	out := filepath.Join(t.TempDir(), "new", "week 1.zip")
	contents := gradertest.Must(Gradescope(out, c, Options{Only: []string{"negate"}, Visibility: "visible", Etude: release}))(t)
	if err := checkTarget(out); err != nil || contents.Points.Float() != 4 {
		t.Errorf("%s points, and a second bundle would get the error %v", contents.Points, err)
	}

	renamed := bytes.ReplaceAll(gradertest.Must(os.ReadFile(out))(t), []byte("setup.sh"), []byte("my_own.x"))
	if err := checkTarget(write(t, out+".edited", renamed)); err == nil {
		t.Error("a bundle that somebody changed would be replaced")
	}

	files := gradertest.Must(zip.OpenReader(out))(t)
	defer files.Close()
	var names []string
	for _, file := range files.File {
		names = append(names, strings.TrimPrefix(file.Name, "course/exercises/"))
	}
	const want = "course.toml negate/README.md negate/exercise.toml negate/hidden/check.py negate/hidden/tests.toml negate/negate.py " +
		"course/reference/negate/negate.py etude run_autograder settings setup.sh"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the zip holds %s", got)
	}
	if !bytes.Equal(gradertest.Must(fs.ReadFile(files, "etude"))(t), binary) {
		t.Error("the zip's etude is not the archive's")
	}
	if setup := string(gradertest.Must(fs.ReadFile(files, "setup.sh"))(t)); !strings.Contains(setup, "find_python") || strings.Contains(setup, "find_go") {
		t.Errorf("a Python exercise has the setup\n%s", setup)
	}
	bundled := gradertest.Must(course.Load(gradertest.Must(fs.Sub(files, "course"))(t), kind.All))(t)
	if bundled.Seed != c.Seed || gradertest.Must(bundled.Exercise("negate"))(t).Digest != gradertest.Must(c.Exercise("negate"))(t).Digest {
		t.Error("the bundled course would grade differently")
	}
}

func TestAPythonExerciseCanNeedGo(t *testing.T) {
	files := smallCourse(t)
	files["exercises/negate/hidden/generate.go"] = &fstest.MapFile{Data: []byte("package hidden\n")}
	exercises := gradertest.Must(gradertest.Must(course.Load(files, kind.All))(t).Exercises("double", "negate"))(t)
	needsGo := func(e ...*course.Exercise) bool {
		return strings.Contains(toolchainSetup(e[0].Course, e, "python"), "find_go")
	}
	if needsGo(exercises[0]) || !needsGo(exercises[1]) {
		t.Error("Go is needed for the generator, and only for that")
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	c := gradertest.Must(course.Load(smallCourse(t), kind.All))(t)
	essay := write(t, filepath.Join(t.TempDir(), "essay.zip"), []byte("a week's work"))
	foreign := bytes.ReplaceAll(gradertest.Must(os.ReadFile(linuxBinary(t)))(t), []byte("GOOS=linux\n"), []byte("GOOS=plan9\n"))
	for want, change := range map[string]func(o *Options, out *string){
		`did you mean "double"`:           func(o *Options, _ *string) { o.Only = []string{"duble"} },
		"exercises/spare/exercise.toml":   func(o *Options, _ *string) { o.Only = nil },
		`negate cannot be solved in "go"`: func(o *Options, _ *string) { o.Language = "go" },
		`did you mean "hidden"`:           func(o *Options, _ *string) { o.Visibility = "hiden" },
		"no name of a package":            func(o *Options, _ *string) { o.Packages = []string{"gcc make"} },
		"it is no etude":                  func(o *Options, _ *string) { o.Etude = essay },
		"it is built for plan9":           func(o *Options, _ *string) { o.Etude = write(t, essay+".exe", foreign) },
		"no etude was found in it":        func(o *Options, _ *string) { o.Etude = write(t, essay+".tar.gz", tarGz(t, smallCourse(t))) },
		"exists and is no bundle":         func(_ *Options, out *string) { *out = essay },
	} {
		options, out := Options{Only: []string{"double", "negate"}, Visibility: "visible", Etude: linuxBinary(t)}, essay+".new"
		change(&options, &out)
		if _, err := Gradescope(out, c, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	if _, err := os.Stat(essay + ".new"); err == nil || string(gradertest.Must(os.ReadFile(essay))(t)) != "a week's work" {
		t.Error("a refused bundle wrote something")
	}
}

func TestOnlyWhatUbuntuCanLoadIsBundled(t *testing.T) {
	const glibc = "/lib64/ld-linux-x86-64.so.2"
	for _, c := range []struct {
		loader, version string
		loads           bool
	}{
		{glibc, "GLIBC_2.2.5", true}, {glibc, "GLIBC_2.35", true}, {glibc, "GLIBC_2.38", false},
		{"/lib/ld-musl-x86_64.so.1", "", false}, {"/nix/store/x-glibc/lib/ld-linux-x86-64.so.2", "GLIBC_2.34", false},
	} {
		if err := checkLoadable(c.loader, []elf.ImportedSymbol{{Version: c.version}}); (err == nil) != c.loads {
			t.Errorf("%v: %v", c, err)
		}
	}
}

func TestSetupFetchesAReleaseOfGo(t *testing.T) {
	for built, want := range map[string]string{"go1.26.8": "go1.26.8", "go1.27.1-X:boringcrypto": "go1.27.1", "go1.28rc1": "go1.27.0", "devel +abc": "go1.27.0"} {
		if got := releaseOf(built); got != want {
			t.Errorf("%s gives %s, want %s", built, got, want)
		}
	}
}
