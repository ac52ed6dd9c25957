package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/workspace"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// patience is generous: nothing waits this long unless a test is failing.
const patience = time.Minute

// A desk is a course with a practice workspace, watched as JSON.
type desk struct {
	*testing.T
	course, file     string
	w                *workspace.Workspace
	reports, notices stream
	stop             func()
}

// A stream hands on each write.
type stream chan string

func (s stream) Write(p []byte) (int, error) {
	s <- string(p)
	return len(p), nil
}

func newDesk(t *testing.T) *desk {
	archive := gradertest.Must(os.ReadFile("../workspace/testdata/course.txtar"))(t)
	d := &desk{T: t, course: gradertest.Dir(t, gradertest.Files(string(archive)))}
	d.w = gradertest.Must(workspace.Start(t.Context(), gradertest.Must(workspace.Find(d.course))(t), "go"))(t)
	d.file = filepath.Join(d.w.Dir, "exercises", "double", "double.go")
	return d
}

// watch starts a session, and takes its first report.
func (d *desk) watch(first grader.Verdict) *desk {
	d.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	reports, notices, ended := make(stream, 1000), make(stream, 1000), make(chan struct{})
	d.reports, d.notices, d.stop = reports, notices, func() { cancel(); <-ended }
	w := gradertest.Must(d.w.Reload(ctx))(d)
	go func() {
		defer close(ended)
		if err := JSON(ctx, w, "", reports, notices); err != nil {
			d.Error(err)
		}
	}()
	d.Cleanup(d.stop)
	d.expect(first)
	return d
}

// next returns the next verdict, passing over reports that only add advice.
func (d *desk) next(within time.Duration) (grader.Result, bool) {
	d.Helper()
	for timeout := time.After(within); ; {
		select {
		case line := <-d.reports:
			var report grader.Report
			d.must(json.Unmarshal([]byte(line), &report))
			if result := report.Exercises[0]; len(result.Advice) == 0 {
				return result, true
			}
		case <-timeout:
			return grader.Result{}, false
		}
	}
}

func (d *desk) expect(want grader.Verdict) grader.Result {
	d.Helper()
	result, _ := d.next(patience)
	if result.Verdict != want {
		d.Fatalf("the next verdict is %q, want %q: %+v", result.Verdict, want, result)
	}
	return result
}

// await passes over verdicts until the one wanted.
func (d *desk) await(want grader.Verdict) {
	d.Helper()
	for {
		if result, ok := d.next(patience); !ok {
			d.Fatalf("no verdict %q came", want)
		} else if result.Verdict == want {
			return
		}
	}
}

func (d *desk) expectSilence() {
	d.Helper()
	if result, ok := d.next(settleTime + 2*pollEvery); ok {
		d.Fatalf("a verdict came of nothing: %+v", result)
	}
}

func (d *desk) expectNotice(want string) {
	d.Helper()
	for timeout := time.After(patience); ; {
		select {
		case notice := <-d.notices:
			if strings.Contains(filepath.ToSlash(notice), want) {
				return
			}
		case <-timeout:
			d.Fatalf("no notice says %q", want)
		}
	}
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) write(path, content string) {
	d.Helper()
	d.must(os.WriteFile(path, []byte(content), 0o644))
}

// returning is a solution to the exercise double.
func returning(expression any) string {
	return fmt.Sprintf("package double\n\nfunc Double(n int) int { return %v }\n", expression)
}
