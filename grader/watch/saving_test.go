package watch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/workspace"
)

var waysToSave = map[string]func(d *desk, content string){
	"writes in place": func(d *desk, content string) { d.write(d.file, content) },
	"renames the file away": func(d *desk, content string) {
		d.must(os.Rename(d.file, d.file+"~"))
		time.Sleep(5 * time.Millisecond)
		d.write(d.file, content)
		d.must(os.Remove(d.file + "~"))
	},
	"renames another over it": func(d *desk, content string) {
		d.write(d.file+".tmp", content)
		d.must(os.Rename(d.file+".tmp", d.file))
	},
	"empties it first": func(d *desk, content string) {
		d.write(d.file, "")
		time.Sleep(30 * time.Millisecond)
		d.write(d.file, content)
	},
}

func TestEachSaveGetsItsOwnVerdictAndNoOther(t *testing.T) {
	t.Parallel()
	for name, save := range waysToSave {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t).watch(grader.Todo)
			for i := range 20 {
				// A compile error is the quickest verdict that names its save.
				name := fmt.Sprint("save", i)
				save(d, returning(name))
				if fault := d.expect(grader.Build).Faults[0].Text; !strings.HasSuffix(fault, name) {
					t.Fatalf("the verdict on %s is about another text: %s", name, fault)
				}
			}
			save(d, returning("2 * n"))
			d.expect(grader.Pass)
		})
	}
}

func TestTheLastOfManyQuickSavesDecides(t *testing.T) {
	t.Parallel()
	d := newDesk(t).watch(grader.Todo)
	for range 10 {
		for _, save := range waysToSave {
			save(d, returning("n"))
		}
	}
	d.write(d.file, returning("2 * n"))
	d.await(grader.Pass)
	d.expectSilence()
}

func TestASaveCancelsTheRun(t *testing.T) {
	t.Parallel()
	d := newDesk(t).watch(grader.Todo)
	d.write(d.file, "package double\n\nimport \"time\"\n\nfunc Double(n int) int { time.Sleep(time.Hour); return 0 }\n")
	time.Sleep(300 * time.Millisecond)
	d.write(d.file, returning("2 * n"))
	d.expect(grader.Pass)
}

func TestOnlySavesAreGraded(t *testing.T) {
	t.Parallel()
	d := newDesk(t).watch(grader.Todo)
	for _, name := range []string{".double.go.swp", "double.go~", "#double.go#", ".#double.go", "4913", "double.go.bak"} {
		path := filepath.Join(filepath.Dir(d.file), name)
		d.write(path, returning("2 * n"))
		d.must(os.Remove(path))
	}
	d.must(os.Chmod(d.file, 0o600))
	d.expectSilence()
	d.must(os.Chtimes(d.file, time.Time{}, time.Now())) // a save of the same text
	d.expect(grader.Todo)
}

func TestAFileThatStaysEmptyOrGoneIsGradedSo(t *testing.T) {
	t.Parallel()
	d := newDesk(t).watch(grader.Todo)
	d.write(d.file, "")
	d.expect(grader.Build)
	d.must(os.Remove(d.file))
	d.expect(grader.Missing)
}

func TestWatchingOutlivesTheFolder(t *testing.T) {
	t.Parallel()
	d := newDesk(t).watch(grader.Todo)
	for _, dir := range []string{filepath.Dir(d.file), filepath.Join(d.w.Dir, "exercises")} {
		d.must(os.RemoveAll(dir))
		d.must(os.MkdirAll(filepath.Dir(d.file), 0o755))
		d.write(d.file, returning("2 * n"))
		d.expect(grader.Pass)
		d.write(d.file, returning("n"))
		d.expect(grader.Wrong)
	}
}

func TestADeletedWorkspaceIsNotMadeAgain(t *testing.T) {
	t.Parallel()
	d := newDesk(t).watch(grader.Todo)
	d.expectSilence()
	d.must(os.RemoveAll(d.w.Dir))
	d.await(grader.Error)
	d.stop()
	if _, err := os.Stat(d.w.Dir); err == nil {
		t.Error("the folder is back")
	}
}

func TestSavesAreGradedWithoutEvents(t *testing.T) { // not parallel: it replaces newNotifier
	newNotifier = func() (*fsnotify.Watcher, error) { return nil, errors.New("too many open files") }
	d := newDesk(t).watch(grader.Todo)
	newNotifier = fsnotify.NewWatcher
	d.write(d.file, returning("2 * n"))
	d.expect(grader.Pass)

	// The same size and time, as on a mount with a coarse clock.
	before := gradertest.Must(os.Stat(d.file))(t).ModTime()
	d.write(d.file+".tmp", returning("3 * n"))
	d.must(os.Chtimes(d.file+".tmp", before, before))
	d.must(os.Rename(d.file+".tmp", d.file))
	d.expect(grader.Wrong)

	d.write(filepath.Join(d.w.Dir, "exercises/add-one/add_one.go"), "package addone\n\nfunc AddOne(n int) int { return 1 + n }\n")
	if result := d.expect(grader.Pass); result.ID != "add-one" {
		t.Errorf("graded %s", result.ID)
	}
}

func TestSavingTwoFilesGradesBothAndResumesAtTheLast(t *testing.T) {
	t.Parallel()
	d := newDesk(t).watch(grader.Todo)
	d.write(d.file, returning("2 * n"))
	time.Sleep(10 * time.Millisecond)
	d.write(filepath.Join(d.w.Dir, "exercises/add-one/add_one.go"), "package addone\n\nfunc AddOne(n int) int { return 1 + n }\n")
	if first, second := d.expect(grader.Pass), d.expect(grader.Pass); first.ID == second.ID {
		t.Errorf("graded %s twice", first.ID)
	}
	d.stop()
	if progress := gradertest.Must(d.w.Progress())(t); progress.Current != "add-one" || len(progress.Grades) != 2 {
		t.Errorf("progress is %+v", progress)
	}
}

func TestAnEditedCourseGivesFreshGrades(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write(d.file, returning("2 * n"))
	d.watch(grader.Pass)
	d.write(filepath.Join(d.course, "reference/double/double.go"), returning("n + n + n"))
	d.await(grader.Wrong)
	spec := filepath.Join(d.course, "exercises/double/exercise.toml")
	sound := gradertest.Must(os.ReadFile(spec))(t)
	d.write(spec, "title = ")
	d.await(grader.Error)
	d.write(spec, string(sound))
	d.write(d.file, returning("3 * n"))
	d.await(grader.Pass)
}

func TestSavingTheCoursesStubNamesTheRightFile(t *testing.T) {
	t.Parallel()
	d := newDesk(t).watch(grader.Todo)
	d.write(filepath.Join(d.course, "exercises/double/double.go"), returning("2 * n"))
	d.expectNotice("practice/exercises/double/double.go instead")
	d.stop()
	d.watch(grader.Todo).expectNotice("newer stub")
	d.write(d.file, returning("2 * n")) // now the same as the course's stub
	d.await(grader.Pass)
}

func TestInPlace(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.w, d.file = gradertest.Must(workspace.OpenInPlace(d.course))(t), filepath.Join(d.course, "exercises/double/double.go")
	d.watch(grader.Todo)
	d.write(d.file, returning("2 * n"))
	d.expect(grader.Pass)
	d.stop()
	d.watch(grader.Pass)
}

func TestTwoWatchersSaySoAndBothGrade(t *testing.T) {
	t.Parallel()
	first := newDesk(t).watch(grader.Todo)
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
	if err := JSON(t.Context(), newDesk(t).w, "", writer, io.Discard); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("it ended with %v", err)
	}
}

type faultyView struct{ mailbox }

func (faultyView) changed(state) { panic("out of order") }

func TestAPanicEndsTheSessionAsAnError(t *testing.T) {
	t.Parallel()
	if err := newSession(t.Context(), newDesk(t).w).watch("", faultyView{}); !errors.Is(err, errPanic) || !strings.Contains(err.Error(), "out of order") {
		t.Errorf("the session ended with %v", err)
	}
}
