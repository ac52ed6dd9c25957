package watch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestNextGoesRoundToWhatIsNotDone(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	next := func(id, notice string) {
		t.Helper()
		if now := s.press(nextKey{}); now.id != id || now.notice != notice {
			t.Fatalf("next went to %s and said %q; want %s and %q", now.id, now.notice, id, notice)
		}
	}
	next("add-one", "")
	s.write(s.another, addOne)
	s.await(grader.Pass)
	next("double", "")
	next("double", "This is the last one that is not done.")
	s.write(s.file, returning("2 * n"))
	s.await(grader.Pass)
	next("double", "Every exercise is done.")
}

func TestHintsGoOnWhereProgressCannotBeSaved(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	s.must(os.Mkdir(filepath.Join(s.w.Dir, ".etude/progress.json"), 0o755))
	s.watch(grader.Todo).expectNotice("progress is not saved")
	for _, want := range []int{1, 2, 2} {
		if got := s.press(hintKey{}).hints; len(got) != want {
			t.Fatalf("the hints are %q, want %d", got, want)
		}
	}
	if got := s.press(runKey{}).hints; len(got) != 2 {
		t.Errorf("after grading again, the hints are %q", got)
	}
}

func TestResetIsOnlyForTheExerciseThatWasAskedAbout(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	s.write(s.file, returning("2 * n"))
	s.watch(grader.Pass)
	if got := s.press(resetKey{"add-one"}).verdict(); got != grader.Pass {
		t.Errorf("a reset of another exercise led to %q", got)
	}
	if now := s.press(resetKey{"double"}); now.verdict() != grader.Todo || !strings.Contains(now.notice, "backups") {
		t.Errorf("a reset led to %q, and said %q", now.verdict(), now.notice)
	}
}

func TestAFreshCloneIsGradedAndResumesAtTheLastBegun(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	s.write(s.file, returning("2 * n"))
	s.write(s.another, strings.Replace(addOne, "1 + n", "n", 1))
	if now := s.watch(grader.Wrong).idle(); now.id != "add-one" || summary(now.entries) != "1 of 2 done" {
		t.Errorf("it is at %s, with %s", now.id, summary(now.entries))
	}
	s.expectNoVerdict() // double was not saved, so it is graded in silence
	s.press(openKey{"double"})
	s.stop()
	s.watch(grader.Pass)
}

func TestExercisesJoinAndLeaveTheCourse(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	manifest := filepath.Join(s.course, "exercises/course.toml")
	unordered, _, _ := strings.Cut(string(gradertest.Must(os.ReadFile(manifest))(t)), "order")
	s.write(manifest, unordered)
	s.watch(grader.Todo).press(openKey{"double"})
	here, away := filepath.Join(s.course, "exercises/double"), filepath.Join(t.TempDir(), "double")
	s.must(os.Rename(here, away))
	if now := s.idle(); now.id != "add-one" || len(now.entries) != 1 || s.press(openKey{"double"}).id != "add-one" {
		t.Fatalf("it is at %s, of %v", now.id, now.entries)
	}
	s.must(os.Rename(away, here))
	s.idle()
	s.write(s.file, returning("2 * n"))
	s.await(grader.Pass)
}
