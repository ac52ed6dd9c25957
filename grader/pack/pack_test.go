package pack

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/gradertest"
	fixture "example.com/etude/grader/internal/authoring/authoringtest"
	"example.com/etude/grader/workspace"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

func pack(t *testing.T, dir, out string, options Options) error {
	t.Helper()
	_, err := Write(t.Context(), fixture.OpenGrader(t, dir), out, options)
	return err
}

func mustPack(t *testing.T, dir, out string, options Options) {
	t.Helper()
	if err := pack(t, dir, out, options); err != nil {
		t.Fatal(err)
	}
}

func TestPackHoldsNoSecretAndWorks(t *testing.T) {
	t.Parallel()
	dir, out := fixture.CourseDir(t, fixture.Marked), filepath.Join(t.TempDir(), "pack")
	told := gradertest.Must(Write(t.Context(), fixture.OpenGrader(t, dir), out, Options{EtudeURL: "https://git.example.edu/etude.git"}))(t)
	if strings.Count(told, "\n") != 1 {
		t.Errorf("there is nothing to note, but:\n%s", told)
	}
	for name, content := range fixture.ReadTree(t, out) {
		if all := name + content; strings.Contains(all, "SECRET") || strings.Contains(all, "918273645") {
			t.Errorf("%s gives a secret away", name)
		}
	}
	whole, packed := fixture.OpenGrader(t, dir), gradertest.Grader(t, os.DirFS(filepath.Join(out, course.PackDir)))
	for _, e := range gradertest.Must(whole.Course.Exercises())(t) {
		// Stored values are encoded, where no search of the files finds them.
		stored := gradertest.Must(packed.Course.Exercise(e.ID))(t).Practice.Languages["python"]
		for _, c := range append(stored.Cases, stored.Inputs...) {
			for _, hidden := range gradertest.Must(whole.Cases(t.Context(), e, "python"))(t) {
				if hidden.Group != course.ExampleGroup && (bytes.Equal(c.Last().Input, hidden.Last().Input) || bytes.Contains(c.Last().Want.Value, []byte("SECRET"))) {
					t.Errorf("%s: %q is the hidden case %q", e.ID, c.Name, hidden.Name)
				}
			}
		}
		for text, want := range map[string]float64{e.References[0].Text: 10, e.Stubs[0].Text + "# begun\n": 0} {
			if got := gradertest.Grade(t, packed, e.ID, "python", text); got.Score.Float() != want || got.Max.Float() != 10 {
				t.Errorf("%s: %q gets %s/%s, want %v/10: %s", e.ID, text, got.Score, got.Max, want, got.Message)
			}
		}
	}
	if got := gradertest.Grade(t, packed, "largest", "python", "def largest(numbers):\n    "+fixture.Quadratic); got.Verdict != grader.Slow || got.Score.Float() != 6 {
		t.Errorf("a slow solution gets %s and %s points", got.Verdict, got.Score)
	}
	mistakes := gradertest.Must(packed.Course.Exercise("largest"))(t).Practice.Languages["python"].Mistakes
	if len(mistakes) != 1 || mistakes[0].Advice != "The first is not always the largest." {
		t.Errorf("the known mistakes are %v", mistakes)
	}
}

func TestPackRefuses(t *testing.T) {
	t.Parallel()
	const bare = "-- exercises/largest/exercise.toml --\ntitle = 'L'\nsignature = 'Largest(numbers []int) int'\n" +
		"-- exercises/largest/hidden/generate.py --\ndef generate(size, rng): return [1]"
	for want, test := range map[string]struct {
		changes, out string
		options      Options
	}{
		"is the stub, yet wins":         {changes: "-- exercises/largest/largest.py --\ndef largest(numbers): return max(numbers)", out: "pack"},
		"nothing to practise on":        {changes: bare, out: "pack"},
		"holds other files":             {changes: "-- pack/thesis.txt --\nmine", out: "pack"},
		"is there already":              {changes: "-- pack.zip --\nmine", out: "pack.zip"},
		"among the course's own files":  {out: "exercises/pack"},
		`did you mean "largest"`:        {out: "pack", options: Options{Only: []string{"larget"}}},
		"without a password or a token": {out: "pack", options: Options{EtudeURL: "https://me:token@git.example.edu/etude.git"}},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			dir := fixture.CourseDir(t, test.changes)
			before := fixture.ReadTree(t, dir)
			if err := pack(t, dir, filepath.Join(dir, test.out), test.options); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v", err)
			}
			if !maps.Equal(before, fixture.ReadTree(t, dir)) {
				t.Error("files were changed")
			}
		})
	}
}

func TestNewerPacks(t *testing.T) {
	t.Parallel()
	dir, scratch := fixture.CourseDir(t, fixture.Marked), t.TempDir()
	out, student := filepath.Join(scratch, "template"), filepath.Join(scratch, "student")
	mustPack(t, dir, out, Options{Only: []string{"echo"}, EtudeURL: "https://git.example.edu/etude.git"})
	if err := os.CopyFS(student, os.DirFS(out)); err != nil {
		t.Fatal(err)
	}
	fixture.Write(t, student, "exercises/echo/echo.py", "print('mine')")
	if err := pack(t, dir, student, Options{}); !strings.Contains(fmt.Sprint(err), "has been worked in") {
		t.Errorf("packing over a solution: %v", err)
	}

	fixture.Write(t, out, "SYLLABUS.md", "kept")
	mustPack(t, dir, out, Options{Only: []string{"unit"}})
	files := fixture.ReadTree(t, out)
	if _, old := files["exercises/echo/echo.py"]; old || files["exercises/unit/unit.py"] == "" || files["SYLLABUS.md"] != "kept" {
		t.Errorf("after packing again: %v", maps.Keys(files))
	}
	if !strings.Contains(files[workflowPath], "'https://git.example.edu/etude.git'") {
		t.Errorf("the workflow lost its URL:\n%s", files[workflowPath])
	}

	archive := filepath.Join(scratch, "week2.zip")
	mustPack(t, dir, archive, Options{Only: []string{"unit"}})
	if c := gradertest.Must(fetch.Open(t.Context(), archive))(t); !c.Pack {
		t.Error("the zip holds no pack")
	}
	w, _, err := workspace.Create(t.Context(), student, workspace.Options{Course: archive})
	if err != nil || fmt.Sprint(w.Course.IDs) != "[echo unit]" || fixture.Read(t, student, "exercises/echo/echo.py") != "print('mine')" {
		t.Errorf("the student's update: %v", err)
	}
}

func TestPracticeRepeatsAsTheGroupDoes(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	const groups = "-- exercises/largest/hidden/tests.toml --\n[[group]]\nname = 'all'\npoints = 1\nsizes = [2, 9]\nrepeat = 30\n"
	for want, generator := range map[string]string{
		"[example 1 size 2, 30 inputs size 9, 30 inputs]":   "",
		"[example 1 practice 1, size 1 practice 2, size 8]": "-- exercises/largest/hidden/generate.py --\ndef generate(size, rng): return [size]",
	} {
		dir, out := fixture.CourseDir(t, groups+generator), filepath.Join(t.TempDir(), "pack")
		mustPack(t, dir, out, Options{})
		packed := gradertest.Grader(t, os.DirFS(filepath.Join(out, course.PackDir)))
		var lines []string
		for _, c := range gradertest.Grade(t, packed, "largest", "python", "def largest(numbers): return max(numbers)").Cases {
			lines = append(lines, c.Name)
		}
		if got := fmt.Sprint(lines); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPackNamesAnAttemptThatPracticeLetsThrough(t *testing.T) {
	t.Parallel()
	g := fixture.OpenGrader(t, fixture.CourseDir(t, fixture.Attempt("wrong", "return max(0, *numbers)")))
	told := gradertest.Must(Write(t.Context(), g, filepath.Join(t.TempDir(), "pack"), Options{}))(t)
	if !strings.Contains(told, "try/largest.py passes every practice case") {
		t.Error(told)
	}
}

func TestPackKeepsAFileThatCameMeanwhile(t *testing.T) {
	t.Parallel()
	g, dir := fixture.OpenGrader(t, fixture.CourseDir(t, "")), t.TempDir()
	mustPack(t, g.Course.Dir, filepath.Join(dir, "first"), Options{})
	target := gradertest.Must(newTarget(g.Course, filepath.Join(dir, "pack.zip"), Options{}))(t)
	fixture.Write(t, dir, "pack.zip", "mine")
	files := fixture.ReadTree(t, filepath.Join(dir, "first", course.PackDir))
	delete(files, checksumsFile)
	if _, err := target.write(t.Context(), files); !strings.Contains(fmt.Sprint(err), "is there already") || fixture.Read(t, dir, "pack.zip") != "mine" {
		t.Errorf("got %v", err)
	}
}

func TestAStatementsPicturesGoAlong(t *testing.T) {
	t.Parallel()
	files := fixture.Marked + `-- exercises/unit/README.md --
![A tree](./figures/a%20tree.png) [More][more] ![](hidden/key.png) ![](../../reference/key.png) ![](gone.png)
<!-- [Answers](answers.pdf) -->

[more]: more.pdf
`
	goes := map[string]bool{"figures/a tree.png": true, "more.pdf": true, "hidden/key.png": false, "answers.pdf": false, "unused.png": false}
	for name := range goes {
		files += "-- exercises/unit/" + name + " --\n\x89PNG\r\n"
	}
	out := filepath.Join(t.TempDir(), "pack")
	mustPack(t, fixture.CourseDir(t, files+"-- reference/key.png --\nSECRET\n"), out, Options{Only: []string{"unit"}})
	packed := fixture.ReadTree(t, out)
	for name, want := range goes {
		for _, dir := range []string{"", course.PackDir + "/"} {
			if got := packed[dir+"exercises/unit/"+name]; (got == "\x89PNG\r\n") != want {
				t.Errorf("%sexercises/unit/%s is %q", dir, name, got)
			}
		}
	}
	if all := fmt.Sprint(packed); strings.Contains(all, "SECRET") {
		t.Error("a picture came from outside the exercise's folder")
	}
}

func TestPackingAgainRaisesTheWorkflowsGo(t *testing.T) {
	t.Parallel()
	dir, out := fixture.CourseDir(t, fixture.Marked), filepath.Join(t.TempDir(), "template")
	mustPack(t, dir, out, Options{Only: []string{"echo"}, EtudeURL: "https://git.example.edu/etude.git"})
	current := fixture.Read(t, out, workflowPath)
	withGo := func(version string) string {
		return goVersionPattern().ReplaceAllString(current, `go-version: "`+version+`"`)
	}
	edited := withGo("1.26") + "      - run: make lint\n"
	for before, want := range map[string]string{withGo("1.26"): current, withGo("1.100"): withGo("1.100"), edited: edited} {
		fixture.Write(t, out, workflowPath, before)
		mustPack(t, dir, out, Options{Only: []string{"echo"}})
		if got := fixture.Read(t, out, workflowPath); got != want {
			t.Errorf("the workflow\n%s\nbecame\n%s", before, got)
		}
	}
}
