package pack

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	fixture "example.com/etude/grader/internal/authoring/authoringtest"
)

// temporaries returns what is named like etude's temporary files, below dir.
func temporaries(dir string) (found []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), ".etude-") {
			found = append(found, name)
			return fs.SkipDir
		}
		return nil
	})
	return found
}

func TestTheNextPackClearsWhatAKilledOneLeft(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	// Enough files that writing them can be caught in the act.
	var many strings.Builder
	for i := range 300 {
		fmt.Fprintf(&many, "-- exercises/unit/testdata/%d.txt --\n", i)
	}
	dir, week := fixture.CourseDir(t, fixture.Marked+many.String()), filepath.Join(t.TempDir(), "week")
	etude := func(out string) *exec.Cmd {
		return exec.CommandContext(t.Context(), gradertest.Binary(t), "-C", dir, "pack", out, "--only", "unit")
	}
	if output, err := etude(week).CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	// The zip's temporary files lie within the folder that is packed next.
	isStaging := func() bool {
		found, _ := fs.Glob(os.DirFS(week), ".etude-*/*/.etude")
		deeper, _ := fs.Glob(os.DirFS(week), ".etude-*/*/*/.etude")
		return len(found)+len(deeper) > 0
	}
	for try := 0; !isStaging(); try++ {
		killed, ended := etude(filepath.Join(week, fmt.Sprint(try, ".zip"))), make(chan error, 1)
		if err := killed.Start(); err != nil || try == 20 {
			t.Fatal("no pack was killed while it wrote: ", err)
		}
		go func() { ended <- killed.Wait() }()
		for len(ended) == 0 && !isStaging() {
			time.Sleep(time.Millisecond)
		}
		_ = killed.Process.Kill()
		<-ended //nolint:errcheck // it was killed
	}
	if output, err := etude(week).CombinedOutput(); err != nil || temporaries(filepath.Dir(week)) != nil {
		t.Errorf("%v, %s; left: %q", err, output, temporaries(filepath.Dir(week)))
	}
}

// Each state is one that a repack in place passes through.
func TestARepackGoesOnFromAnyState(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	const stub = "exercises/unit/unit.py"
	dir, options := fixture.CourseDir(t, fixture.Marked), Options{Only: []string{"unit"}}
	first := string(gradertest.Must(os.ReadFile(filepath.Join(dir, stub)))(t))
	packVersion := func(out, version string) {
		t.Helper()
		gradertest.Must(0, os.WriteFile(filepath.Join(dir, stub), []byte(first+"# "+version+"\n"), 0o644))(t)
		mustPack(t, dir, out, options)
	}
	for done := 1; done <= 5; done++ {
		week, newer := t.TempDir(), t.TempDir()
		packVersion(week, "first")
		packVersion(newer, "second")
		place := filepath.Join(week, course.PackDir)
		for _, step := range []func() error{
			func() error { return os.Rename(place, place+".old") },
			func() error { return os.Rename(filepath.Join(newer, course.PackDir), place) },
			func() error { return os.RemoveAll(place + ".old") },
			func() error { return os.Truncate(filepath.Join(week, stub), 0) },
			func() error { return os.Rename(filepath.Join(newer, stub), filepath.Join(week, stub)) },
		}[:done] {
			gradertest.Must(0, step())(t)
		}
		packVersion(week, "third")
		if got := fixture.ReadTree(t, week)[stub]; !strings.HasSuffix(got, "# third\n") {
			t.Errorf("after %d steps, the stub is %q", done, got)
		}
	}
}
