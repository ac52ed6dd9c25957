package misbehaving

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/internal/parallel"
)

const (
	busyVariable = "ETUDE_TEST_BUSY"
	busyPerCore  = 4
)

// A busy copy of the test binary spins until its input closes, as it does when
// the test ends in any way.
func init() {
	if os.Getenv(busyVariable) == "" {
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	for {
		runtime.KeepAlive(nil)
	}
}

func keepBusy(t *testing.T) {
	for range busyPerCore * runtime.NumCPU() {
		busy := exec.CommandContext(t.Context(), gradertest.Must(os.Executable())(t))
		busy.Env = append(os.Environ(), busyVariable+"=1")
		// Linux shares the cores out among sessions first, and each cell has its own.
		busy.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		gradertest.Must(busy.StdinPipe())(t)
		gradertest.Must(0, busy.Start())(t)
		t.Cleanup(func() { _ = busy.Wait() })
	}
}

// knownSolutions returns the references and the attempts of the built-in course.
func knownSolutions(t *testing.T, ids []string) (known []grader.Submission) {
	for _, e := range gradertest.Must(gradertest.BuiltIn(t).Course.Exercises(ids...))(t) {
		files := e.References
		for _, attempt := range gradertest.Must(e.Attempts())(t) {
			files = append(files, attempt.Files...)
		}
		for _, file := range files {
			known = append(known, grader.FromFile(e, file))
		}
	}
	return known
}

// gradeAfresh returns the verdict and score of each solution, and of each of its groups.
func gradeAfresh(t *testing.T, known []grader.Submission) []string {
	g := gradertest.Must(grader.New(known[0].Exercise.Course, grader.Options{Untrusted: true, AllowTests: true}))(t)
	defer g.Close()
	grades := make([]string, len(known))
	gradertest.Must(0, parallel.Each(t.Context(), len(known), func(ctx context.Context, i int) error {
		graded, err := g.Grade(ctx, known[i])
		result := graded.Exercises[0]
		if grades[i] = fmt.Sprint(result.Verdict, " ", result.Score, " ", result.Groups); result.Verdict == grader.Error {
			t.Errorf("%s: %s", known[i].Entry().Path, result.Message)
		}
		return err
	}))(t)
	return grades
}

// This takes the whole machine for many minutes, and so runs only when asked:
//
//	ETUDE_TEST_LOAD=1 go test ./grader/misbehaving -run Load -v -timeout 0
//
// ETUDE_TEST_ROUNDS sets the number of gradings, and ETUDE_TEST_EXERCISES lists
// ids between commas.
func TestLoadChangesNoGrade(t *testing.T) {
	if os.Getenv("ETUDE_TEST_LOAD") != "1" {
		t.Skip("set ETUDE_TEST_LOAD=1 to run it")
	}
	rounds := gradertest.Must(strconv.Atoi(cmp.Or(os.Getenv("ETUDE_TEST_ROUNDS"), "20")))(t)
	known := knownSolutions(t, strings.FieldsFunc(os.Getenv("ETUDE_TEST_EXERCISES"), func(r rune) bool { return r == ',' }))
	idle := gradeAfresh(t, known)
	keepBusy(t)
	// With an empty cache, the references are built and run under load too.
	t.Setenv("ETUDE_CACHE", t.TempDir())
	for round := 1; round <= rounds; round++ {
		for i, grade := range gradeAfresh(t, known) {
			if grade != idle[i] {
				t.Errorf("round %d: %s got %s, but %s when idle", round, known[i].Entry().Path, grade, idle[i])
			}
		}
		t.Logf("round %d: %d solutions graded", round, len(known))
	}
}
