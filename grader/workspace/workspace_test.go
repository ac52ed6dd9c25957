package workspace_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/workspace"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

const (
	solution  = "exercises/double/double.go"
	statement = "exercises/double/README.md"
)

func newWorkspace(t *testing.T) (w *workspace.Workspace, courseDir string) {
	courseDir = gradertest.Dir(t, gradertest.Files(string(gradertest.Must(os.ReadFile("testdata/course.txtar"))(t))))
	w, _, err := workspace.Create(t.Context(), t.TempDir(), workspace.Options{Course: courseDir, Language: "go"})
	return gradertest.Must(w, err)(t), courseDir
}

func write(t testing.TB, dir, name, content string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(dir string) (all []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(filepath.Join(dir, name))
		all = append(all, string(content))
		return nil
	})
	return all
}

func TestNoCommandLosesWhatTheStudentWrote(t *testing.T) {
	t.Parallel()
	w, courseDir := newWorkspace(t)
	turn, written := 0, map[string]string{}
	rapid.Check(t, func(r *rapid.T) {
		for range 3 {
			turn++
			name := rapid.SampledFrom([]string{solution, statement}).Draw(r, "file")
			var err error
			switch rapid.IntRange(0, 3).Draw(r, "step") {
			case 0:
				written[name] = fmt.Sprintf("\ufeffmine %d \xff\r\n", turn)
				write(t, w.Dir, name, written[name])
			case 1:
				write(t, courseDir, name, fmt.Sprintln("edition", turn))
			case 2:
				before, _ := os.ReadFile(filepath.Join(w.Dir, solution))
				w, _, err = workspace.Create(t.Context(), w.Dir, workspace.Options{})
				if after, _ := os.ReadFile(filepath.Join(w.Dir, solution)); string(before) == written[solution] && string(after) != string(before) {
					r.Fatal("an update replaced an edited solution")
				}
			case 3:
				_, err = w.Reset(gradertest.Must(w.Course.Exercise("double"))(t))
			}
			if err != nil {
				r.Fatal(err)
			}
		}
		all := contents(w.Dir)
		for name, content := range written {
			if !slices.Contains(all, content) {
				r.Fatalf("the student's %s is nowhere", name)
			}
		}
	})
}

func TestAGradeHoldsOnlyForWhatWasGraded(t *testing.T) {
	t.Parallel()
	w, courseDir := newWorkspace(t)
	stands := func(want grader.Verdict, after string) {
		t.Helper()
		w = gradertest.Must(w.Reload(t.Context()))(t)
		if got := w.CurrentGrade(gradertest.Must(w.Progress())(t), "double").Verdict; got != want {
			t.Errorf("after %s the verdict is %q, want %q", after, got, want)
		}
	}
	stands(grader.Todo, "init")
	write(t, w.Dir, solution, "right\n")
	submissions := gradertest.Must(w.Submissions("double"))(t)
	must(t, w.Record(submissions, grader.NewReport(false, submissions[0].EmptyResult(grader.Pass, ""))))
	stands(grader.Pass, "a pass")
	must(t, w.Record(submissions, grader.NewReport(false, submissions[0].EmptyResult(grader.Error, ""))))
	stands(grader.Pass, "an error on the same text")
	write(t, w.Dir, solution, "broken\n")
	stands("", "an edit")
	submissions = gradertest.Must(w.Submissions("double"))(t)
	must(t, w.Record(submissions, grader.NewReport(false, submissions[0].EmptyResult(grader.Error, ""))))
	stands("", "an error on the new text")
	write(t, w.Dir, solution, "\ufeffright\r\n")
	stands(grader.Pass, "a change of line ends")
	manifest := string(gradertest.Must(os.ReadFile(filepath.Join(courseDir, "exercises/course.toml")))(t))
	write(t, courseDir, "exercises/course.toml", manifest+"seed = 99\n")
	stands("", "a change of seed")
	write(t, courseDir, "exercises/course.toml", manifest)
	stands(grader.Pass, "the old seed's return")
	write(t, courseDir, "reference/double/double.go", "package double // mended\n")
	stands("", "a change to the course")
}

func TestEtudesThatWriteAtOnceKeepEachOthersProgress(t *testing.T) {
	t.Parallel()
	w, _ := newWorkspace(t)
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if _, err := w.UpdateProgress(func(p *workspace.Progress) { p.Hints["double"]++ }); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if got := gradertest.Must(w.Progress())(t).Hints["double"]; got != 20 {
		t.Errorf("%d of 20 changes were kept", got)
	}
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	t.Parallel()
	w, _ := newWorkspace(t)
	const newer = `{"format": 2, "hints": []}`
	write(t, w.Dir, ".etude/progress.json", newer)
	_, err := w.UpdateProgress(func(p *workspace.Progress) { p.Current = "double" })
	if kept, _ := os.ReadFile(filepath.Join(w.Dir, ".etude/progress.json")); string(kept) != newer || err == nil {
		t.Errorf("the progress is now %s, with the error %v", kept, err)
	}
	write(t, w.Dir, workspace.SettingsPath, "format = 2\nlanguage = [\"go\"]\n")
	for range 100 { // keys are decoded in no fixed order
		if _, _, err := workspace.Create(t.Context(), w.Dir, workspace.Options{}); err == nil || !strings.Contains(err.Error(), "install a newer etude") {
			t.Fatalf("the error is %v", err)
		}
	}
}

func TestSettingsCannotPointAnUpdateAtOtherFiles(t *testing.T) {
	t.Parallel()
	w, _ := newWorkspace(t)
	stub := gradertest.Must(os.ReadFile(filepath.Join(w.Dir, solution)))(t)
	write(t, filepath.Dir(w.Dir), "beside.go", string(stub))
	settings := gradertest.Must(os.ReadFile(filepath.Join(w.Dir, workspace.SettingsPath)))(t)
	write(t, w.Dir, workspace.SettingsPath, strings.Replace(string(settings), solution, "exercises/../../beside.go", 1))
	if _, changes, err := workspace.Create(t.Context(), w.Dir, workspace.Options{}); err != nil || len(changes.Removed) > 0 {
		t.Errorf("removed %v, with the error %v", changes.Removed, err)
	}
}

func TestAnUpdateLeavesNotesAndTheWorkOfAnExerciseThatLeft(t *testing.T) {
	t.Parallel()
	w, courseDir := newWorkspace(t)
	const left = "exercises/add-one/add_one.go"
	write(t, w.Dir, left, "mine")
	write(t, w.Dir, statement, "mine")
	write(t, courseDir, "exercises/course.toml", "format = 1\ntitle = \"Small sums\"\nlanguages = [\"go\"]\n")
	must(t, os.RemoveAll(filepath.Join(courseDir, "exercises/add-one")))
	_, changes, err := workspace.Create(t.Context(), w.Dir, workspace.Options{})
	if err != nil || changes.String() != "removed  exercises/add-one/README.md\n" {
		t.Errorf("the error is %v, and the changes are:\n%s", err, changes)
	}
	for _, name := range []string{left, statement} {
		if now, _ := os.ReadFile(filepath.Join(w.Dir, name)); string(now) != "mine" {
			t.Errorf("%s is now %q", name, now)
		}
	}
}

func TestEachResetHasItsOwnBackup(t *testing.T) {
	t.Parallel()
	w, _ := newWorkspace(t)
	versions := []string{"first", "second", "third"}
	for _, version := range versions {
		write(t, w.Dir, solution, version)
		gradertest.Must(w.Reset(gradertest.Must(w.Course.Exercise("double"))(t)))(t)
	}
	for _, version := range versions {
		if !slices.Contains(contents(w.Dir), version) {
			t.Errorf("the %s version is lost", version)
		}
	}
}

func TestAPracticeFolderThatExistsKeepsItsGitignore(t *testing.T) {
	t.Parallel()
	_, courseDir := newWorkspace(t)
	location := gradertest.Must(workspace.Find(courseDir))(t)
	must(t, os.Mkdir(location.Dir, 0o755))
	write(t, location.Dir, ".gitignore", "mine")
	gradertest.Must(workspace.Start(t.Context(), location, ""))(t)
	if !slices.Contains(contents(location.Dir), "mine") {
		t.Error("it is lost")
	}
}

func TestSavingProgressDoesNotBringADeletedWorkspaceBack(t *testing.T) {
	t.Parallel()
	w, _ := newWorkspace(t)
	must(t, os.RemoveAll(w.Dir))
	if _, err := w.UpdateProgress(func(p *workspace.Progress) { p.Current = "double" }); err == nil {
		t.Error("there is no warning")
	}
	if _, err := os.Stat(w.Dir); err == nil {
		t.Error("the folder is back")
	}
}
