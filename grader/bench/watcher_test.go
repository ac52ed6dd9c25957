package bench

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

// patience is how long a watcher may stay silent before the benchmark fails.
const patience = 2 * time.Minute

// A watcher is etude watch, as an editor's plug-in would use it.
type watcher struct {
	*desk
	pid     int
	reports chan grader.Report
	notices chan string
}

func (d *desk) watch(id string) *watcher {
	command := d.etude("watch", id, "--format", "json")
	reports := json.NewDecoder(gradertest.Must(command.StdoutPipe())(d))
	notices := bufio.NewScanner(gradertest.Must(command.StderrPipe())(d))
	gradertest.Must(0, command.Start())(d)
	w := &watcher{d, command.Process.Pid, make(chan grader.Report, 100), make(chan string, 1000)}
	d.Cleanup(func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
	})
	go func() {
		for report := (grader.Report{}); reports.Decode(&report) == nil; report = (grader.Report{}) {
			w.reports <- report
		}
	}()
	go func() {
		for notices.Scan() {
			w.notices <- notices.Text()
		}
	}()
	w.nextReport()
	w.rest()
	return w
}

// under returns the same watcher, for use in a part of the benchmark.
func (w watcher) under(t testing.TB) *watcher {
	w.desk = new(*w.desk)
	w.TB = t
	return &w
}

// next returns the next report, or else a line of the notices.
func (w *watcher) next() (report *grader.Report, notice string) {
	select {
	case r := <-w.reports:
		report = &r
	case notice = <-w.notices:
	case <-time.After(patience):
		w.Fatal("the watcher is silent")
	}
	return report, notice
}

func (w *watcher) nextReport() grader.Report {
	for {
		if report, _ := w.next(); report != nil {
			return *report
		}
	}
}

// awaitAdvice waits for advice with the words, which comes as a notice if the verdict is not yet there.
func (w *watcher) awaitAdvice(words string) {
	for said := ""; !strings.Contains(said, words); {
		var report *grader.Report
		if report, said = w.next(); report != nil {
			said = fmt.Sprint(report.Exercises[0].Advice)
		}
	}
}

// rest lets the watcher finish what follows its start or a verdict, as a student's thinking does, so
// that neither side is timed against that work. Linux counts what it reads, which it does as long as
// it supervises a process; elsewhere this is a mere pause.
func (w *watcher) rest() {
	for before := "unknown"; ; {
		reads, _ := os.ReadFile(fmt.Sprintf("/proc/%d/io", w.pid))
		if string(reads) == before {
			break
		}
		before = string(reads)
		time.Sleep(60 * time.Millisecond)
	}
	for len(w.reports)+len(w.notices) > 0 {
		w.next()
	}
}

// timeSave returns the time from a save to its verdict, which must be the one wanted.
func (w *watcher) timeSave(e *course.Exercise, source string, want grader.Verdict) wait {
	start := time.Now()
	w.save(w.workspace, e, source)
	report := w.nextReport()
	took := since(start)
	if report.Exercises[0].Verdict != want {
		w.Fatalf("want %s, got %+v", want, report)
	}
	return took
}
