package bench

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

var languages = []string{"go", "python"}

// A desk is a workspace and, beside it, the same exercises for the peer.
type desk struct {
	testing.TB
	grader          *grader.Grader
	language        string
	workspace, peer string
	env             []string
}

func newDesk(t testing.TB, language string) *desk { return newDeskOn(t, language, courseDir(t)) }

func newDeskOn(t testing.TB, language, courseDir string) *desk {
	gradertest.NeedLanguage(t, language)
	if language == "python" {
		gradertest.Need(t, "pytest")
	}
	d := &desk{TB: t, language: language, workspace: t.TempDir(), peer: t.TempDir()}
	d.grader = gradertest.Grader(t, os.DirFS(courseDir))
	d.run(true, d.etude("init", d.workspace, "--lang", language, "--course", courseDir))
	d.write(filepath.Join(d.peer, "go.mod"), GoMod)
	return d
}

func (d *desk) write(path, content string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		d.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		d.Fatal(err)
	}
}

// exercises lays out the peer's tests for the exercises named, or for all.
func (d *desk) exercises(ids ...string) []*course.Exercise {
	exercises := gradertest.Must(d.grader.Course.Exercises(ids...))(d)
	for _, e := range exercises {
		for name, content := range PeerFiles(d, d.grader, e, d.language) {
			d.write(filepath.Join(d.peer, e.Dir(), name), content)
		}
	}
	return exercises
}

// save writes a solution, changed, below dir.
func (d *desk) save(dir string, e *course.Exercise, source string) {
	d.write(filepath.Join(dir, e.Course.SolutionPath(e.ID, d.language)), Changed(source, d.language, time.Now().UnixNano()))
}

func (d *desk) etude(args ...string) *exec.Cmd {
	command := exec.Command(gradertest.Binary(d), args...)
	command.Dir, command.Env = d.workspace, append(os.Environ(), d.env...)
	return command
}

// peerCommand tests a folder of the peer's, with all below it.
func (d *desk) peerCommand(dir string) *exec.Cmd {
	command := exec.Command("go", "test", "./...")
	if d.language == "python" {
		command = exec.Command("pytest", "-q")
	}
	if d.language == "java" {
		command = exec.Command("sh", "-c", JavaPeer)
	}
	if d.language == "cpp" {
		command = exec.Command("sh", "-ec", `g++ -O2 *.cpp; for case in *.in; do ./a.out <$case | cmp - ${case%.in}.ans; done`)
	}
	command.Dir, command.Env = filepath.Join(d.peer, dir), append(os.Environ(), d.env...)
	return command
}

// run times a command, which must succeed or fail as told.
func (d *desk) run(succeeds bool, command *exec.Cmd) time.Duration {
	start := time.Now()
	if output, err := command.CombinedOutput(); (err == nil) != succeeds {
		d.Fatalf("%s: %v\n%.3000s", strings.Join(command.Args, " "), err, output)
	}
	return time.Since(start)
}

// A watcher is etude watch, as an editor's plug-in would use it.
type watcher struct {
	*desk
	reports chan grader.Report
	stop    func()
}

func (d *desk) watch(id string) *watcher {
	command := d.etude("watch", id, "--format", "json")
	output := gradertest.Must(command.StdoutPipe())(d)
	if err := command.Start(); err != nil {
		d.Fatal(err)
	}
	w := &watcher{d, make(chan grader.Report, 100), sync.OnceFunc(func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
	})}
	d.Cleanup(w.stop)
	go func() {
		defer close(w.reports)
		for lines := json.NewDecoder(bufio.NewReader(output)); ; {
			var report grader.Report
			if lines.Decode(&report) != nil {
				return
			}
			w.reports <- report
		}
	}()
	<-w.reports
	return w
}

// rest lets the watcher finish what follows a verdict, as a student's thinking
// does, so that neither side is timed against the other's work.
func (w *watcher) rest(pause time.Duration) {
	for {
		select {
		case _, open := <-w.reports:
			if !open {
				w.Fatal("the watcher ended")
			}
		case <-time.After(pause):
			return
		}
	}
}

// timeSave returns the time from a save to its verdict, which must be the one wanted.
func (w *watcher) timeSave(e *course.Exercise, source string, want grader.Verdict) time.Duration {
	start := time.Now()
	w.save(w.workspace, e, source)
	report := <-w.reports
	elapsed := time.Since(start)
	if len(report.Exercises) != 1 || report.Exercises[0].Verdict != want {
		w.Fatalf("want %s, got %+v", want, report)
	}
	return elapsed
}

// A race holds the times of both sides, taken in turns.
type race struct{ etude, peer []time.Duration }

func median[T time.Duration | float64](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func (r race) report(b *testing.B) (ratio float64) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(r.etude).Seconds()*1000, "etude-ms")
	if len(r.peer) > 0 {
		ratio = float64(median(r.peer)) / float64(median(r.etude))
		b.ReportMetric(median(r.peer).Seconds()*1000, "peer-ms")
		b.ReportMetric(ratio, "times-faster")
	}
	return ratio
}
