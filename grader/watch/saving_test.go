package watch

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/report"
	"example.com/etude/grader/workspace"
)

var waysToSave = map[string]func(s *student, content string){
	"writes in place": func(s *student, content string) { s.write(s.file, content) },
	"renames the file away": func(s *student, content string) {
		s.inTurn(func() { s.must(os.Rename(s.file, s.file+"~")) }, func() { s.write(s.file, content) })
		s.must(os.Remove(s.file + "~"))
	},
	"renames another over it": func(s *student, content string) {
		s.write(s.file+".tmp", content)
		s.must(os.Rename(s.file+".tmp", s.file))
	},
	"empties it first": func(s *student, content string) {
		s.inTurn(func() { s.write(s.file, "") }, func() { s.write(s.file, content) })
	},
}

func TestEachSaveGetsItsOwnVerdictAndNoOther(t *testing.T) {
	t.Parallel()
	for name, save := range waysToSave {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStudent(t).watch(grader.Todo)
			for i := range 20 {
				// A compile error is the quickest verdict that names its save.
				name := fmt.Sprint("save", i)
				save(s, returning(name))
				if fault := s.expect(grader.Build).Faults[0].Text; !strings.HasSuffix(fault, name) {
					t.Fatalf("the verdict on %s is about another text: %s", name, fault)
				}
			}
			save(s, returning("2 * n"))
			s.expect(grader.Pass)
		})
	}
}

func TestTheLastOfManyQuickSavesDecides(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	for range 10 {
		for _, save := range waysToSave {
			save(s, returning("n"))
		}
	}
	s.write(s.file, returning("2 * n"))
	s.await(grader.Pass)
	s.expectNoVerdict()
}

func TestASaveCancelsTheRun(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	var first *run
	s.inTurn(
		func() { s.write(s.file, "package double\n\nfunc Double(n int) int { for {} }\n") },
		func() { first = s.session.run },
		func() { s.write(s.file, returning("2 * n")) },
	)
	if first.ctx.Err() == nil {
		t.Fatal("the first save is still being graded")
	}
	s.expect(grader.Pass)
	s.expectNoVerdict()
}

func TestOnlySavesAreGraded(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	for _, name := range []string{".double.go.swp", "double.go~", "#double.go#", ".#double.go", "4913", "double.go.bak"} {
		path := filepath.Join(filepath.Dir(s.file), name)
		s.write(path, returning("2 * n"))
		s.must(os.Remove(path))
	}
	s.must(os.Chmod(s.file, 0o600))
	s.expectNoVerdict()
	s.must(os.Chtimes(s.file, time.Time{}, time.Now())) // a save of the same text
	s.expect(grader.Todo)
}

func TestAFileThatStaysEmptyOrGoneIsGradedSo(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.write(s.file, "")
	s.expect(grader.Build)
	s.must(os.Remove(s.file))
	s.expect(grader.Missing)
}

func TestWatchingOutlivesTheFolder(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	s.noPolling = true // so that the events must have come back too
	s.watch(grader.Todo)
	for _, dir := range []string{filepath.Dir(s.file), filepath.Join(s.w.Dir, "exercises")} {
		s.must(os.RemoveAll(dir))
		s.must(os.MkdirAll(filepath.Dir(s.file), 0o755))
		s.write(s.file, returning("2 * n"))
		s.expect(grader.Pass)
		s.write(s.file, returning("n"))
		s.expect(grader.Wrong)
	}
}

func TestAMovedWorkspaceIsAnError(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.must(os.Rename(s.w.Dir, s.w.Dir+"-moved"))
	s.await(grader.Error)
}

func TestSavesAreGradedWithoutEvents(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.must(s.session.files.notifier.Close())
	s.write(s.file, returning("2 * n"))
	s.expect(grader.Pass)

	// The same size and time, as on a mount with a coarse clock.
	before := gradertest.Must(os.Stat(s.file))(t).ModTime()
	s.write(s.file+".tmp", returning("3 * n"))
	s.must(os.Chtimes(s.file+".tmp", before, before))
	s.must(os.Rename(s.file+".tmp", s.file))
	s.expect(grader.Wrong)

	s.write(s.another, addOne)
	if result := s.expect(grader.Pass); result.ID != "add-one" {
		t.Errorf("graded %s", result.ID)
	}
}

func TestSavingTwoFilesGradesBothAndResumesAtTheLast(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.inTurn(func() { s.write(s.file, returning("2 * n")) }, func() { s.write(s.another, addOne) })
	if first, second := s.expect(grader.Pass), s.expect(grader.Pass); first.ID == second.ID {
		t.Errorf("graded %s twice", first.ID)
	}
	s.stop()
	if progress := gradertest.Must(s.w.Progress())(t); progress.Current != "add-one" || len(progress.Grades) != 2 {
		t.Errorf("progress is %+v", progress)
	}
}

func TestAnEditedCourseGivesFreshGrades(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	s.write(s.file, returning("2 * n"))
	s.watch(grader.Pass)
	s.write(filepath.Join(s.course, "reference/double/double.go"), returning("n + n + n"))
	s.await(grader.Wrong)
	spec := filepath.Join(s.course, "exercises/double/exercise.toml")
	sound := gradertest.Must(os.ReadFile(spec))(t)
	s.write(spec, "title = ")
	s.await(grader.Error)
	s.write(spec, string(sound))
	s.write(s.file, returning("3 * n"))
	s.await(grader.Pass)
}

func TestSavingTheCoursesStubNamesTheRightFile(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.write(filepath.Join(s.course, "exercises/double/double.go"), returning("2 * n"))
	s.expectNotice("practice/exercises/double/double.go instead")
	s.stop()
	s.watch(grader.Todo).expectNotice("newer stub")
	s.write(s.file, returning("2 * n")) // now the same as the course's stub
	s.await(grader.Pass)
}

func TestInPlace(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	s.w, s.file = gradertest.Must(workspace.OpenInPlace(s.course))(t), filepath.Join(s.course, "exercises/double/double.go")
	s.watch(grader.Todo)
	s.write(s.file, returning("2 * n"))
	s.expect(grader.Pass)
	s.stop()
	s.watch(grader.Pass)
}

func TestTwoWatchersSaySoAndBothGrade(t *testing.T) {
	t.Parallel()
	first := newStudent(t).watch(grader.Todo)
	second := *first
	second.watch(grader.Todo).expectNotice("Another etude is watching")
	first.write(first.file, returning("2 * n"))
	first.expect(grader.Pass)
	second.expect(grader.Pass)
}

func TestWatchingEndsWhenNobodyReads(t *testing.T) {
	t.Parallel()
	reader, writer := io.Pipe()
	_ = reader.Close()
	if err := Lines(t.Context(), newStudent(t).w, "", nil, writer, io.Discard); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("it ended with %v", err)
	}
}

type faultyView struct{ mailbox }

func (faultyView) changed(state) { panic("out of order") }

func TestAPanicEndsTheSessionAsAnError(t *testing.T) {
	t.Parallel()
	if err := newSession(t.Context(), newStudent(t).w, faultyView{}).watch(""); !errors.Is(err, errPanic) || !strings.Contains(err.Error(), "out of order") {
		t.Errorf("the session ended with %v", err)
	}
}

func TestAnErrorLeavesTheGradeAndTheNextSaveStartsAfresh(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	s.write(s.file, returning("2 * n"))
	s.watch(grader.Pass).idle()
	// The size and the time stay, as when the fault is the machine's and not the file's.
	settings := filepath.Join(s.w.Dir, workspace.SettingsPath)
	sound, info := gradertest.Must(os.ReadFile(settings))(t), gradertest.Must(os.Stat(settings))(t)
	replace := func(content string) {
		s.write(settings, content)
		s.must(os.Chtimes(settings, time.Time{}, info.ModTime()))
	}
	s.inTurn(func() { replace(strings.Repeat("?", len(sound))) })
	if now := s.press(runKey{}); now.verdict() != grader.Error || summary(now.entries) != "1 of 2 done" {
		t.Errorf("the verdict is %q, with %s", now.verdict(), summary(now.entries))
	}
	s.inTurn(func() { replace(string(sound)) }, func() { s.write(s.file, returning("n + n")) })
	if got := s.idle().verdict(); got != grader.Pass {
		t.Errorf("the next save got %q", got)
	}
}

func TestARunThatAnotherSaveCutsShortHasItsTurn(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.idle()
	resave := func(path string) func() {
		return func() { s.must(os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour))) }
	}
	s.inTurn(resave(s.file), resave(s.another))
	if first, second := s.expect(grader.Todo), s.expect(grader.Todo); first.ID != "add-one" || second.ID != "double" {
		t.Errorf("graded %s and then %s", first.ID, second.ID)
	}
}

func TestAFileIsNotGradedInTheMiddleOfItsSave(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.inTurn(func() {
		s.write(s.file, "")
		if s.session.handle(runKey{}); s.session.run != nil {
			t.Error("the empty file is being graded")
		}
		s.write(s.file, returning("2 * n"))
	})
	s.expect(grader.Pass)
}

func TestDeletingAnotherFileLeavesTheView(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.must(os.Remove(s.another))
	if now := s.idle(); now.id != "double" || now.entries[1].Verdict != grader.Missing {
		t.Errorf("it is at %s, of %v", now.id, now.entries)
	}
}

func TestALateListDoesNotUndoAVerdict(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	late := slices.Clone(s.idle().entries)
	s.write(s.file, returning("2 * n"))
	s.expect(grader.Pass)
	if got := summary(s.press(listed(late)).entries); got != "1 of 2 done" {
		t.Error(got)
	}
}

func TestALongGradingIsMentionedUntilItEnds(t *testing.T) {
	t.Parallel()
	s := newStudent(t).watch(grader.Todo)
	s.inTurn(func() { s.write(s.file, returning("2 * n")) }, func() {
		s.session.run.began = time.Now().Add(-time.Minute)
		if !s.session.handle(tick{}) || !s.session.slow {
			t.Error("the view is not told")
		}
	})
	if s.idle().slow {
		t.Error("it is still mentioned")
	}
}

func TestAdviceFollowsItsVerdictInJSON(t *testing.T) {
	t.Parallel()
	w, _, err := workspace.Create(t.Context(), t.TempDir(), workspace.Options{Language: "go"})
	slow := gradertest.Must(fs.ReadFile(etude.Course, "reference/fibonacci/plain-recursion/fibonacci.go"))(t)
	if err := errors.Join(err, os.WriteFile(filepath.Join(w.Dir, w.SolutionPath("fibonacci")), slow, 0o644)); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	reader, writer := io.Pipe()
	format := gradertest.Must(report.Lookup("json"))(t)
	go func() { writer.CloseWithError(Lines(ctx, w, "fibonacci", &format, writer, io.Discard)) }()
	defer func() { cancel(); _, _ = io.Copy(io.Discard, reader) }()
	lines := bufio.NewReader(reader)
	for _, withAdvice := range []bool{false, true} {
		var got grader.Report
		line := gradertest.Must(lines.ReadBytes('\n'))(t)
		if json.Unmarshal(line, &got) != nil || got.Exercises[0].Verdict != grader.Slow || len(got.Exercises[0].Advice) > 0 != withAdvice {
			t.Fatalf("it printed %s", line)
		}
	}
}
