package misbehaving

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/sandbox"
)

// forkers returns the interpreters that this process has started to fork cells.
func forkers() (pids []int) {
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for _, child := range strings.Fields(string(children)) {
			if environment, _ := os.ReadFile("/proc/" + child + "/environ"); bytes.Contains(environment, []byte(sandbox.ForkerVariable)) {
				pid, _ := strconv.Atoi(child)
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// Under watch, one grader lasts for hours.
func TestAGraderOutlastsItsFilesAndProcesses(t *testing.T) {
	gradertest.Long(t)
	gradertest.Need(t, "python3")
	tmp := openDir(t)
	t.Setenv("TMPDIR", tmp)
	g := gradertest.BuiltIn(t)
	saves := 0
	passes := func(after string) {
		t.Helper()
		// The first has a checker, and the second is a program.
		for _, id := range []string{"subset-sum", "knight-moves"} {
			for language, comment := range map[string]string{"go": "//", "python": "#"} {
				saves++
				reference := gradertest.Must(g.Course.Exercise(id))(t).References.Prefer(language)
				if result := gradertest.Grade(t, g, id, language, fmt.Sprintln(reference.Text, comment, saves)); result.Verdict != grader.Pass {
					t.Errorf("after %s, %s in %s got %s: %s", after, id, language, result.Verdict, result.Message)
				}
			}
		}
	}
	passes("nothing")
	g.Runner.Sandbox.Wait()
	for _, entry := range gradertest.Must(os.ReadDir(tmp))(t) {
		must(t, os.RemoveAll(filepath.Join(tmp, entry.Name())))
	}
	passes("TMPDIR was emptied")
	killed := forkers()
	if len(killed) == 0 {
		t.Skip("no interpreter forks here")
	}
	for _, pid := range killed {
		_ = syscall.Kill(pid, syscall.SIGKILL) // a cell may have ended just now
	}
	eventually(func() bool { return len(forkers()) == 0 })
	passes("the forker was killed")
}
