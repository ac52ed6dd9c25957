package bench

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/value"
)

// peerCommand tests the exercises in a folder below root.
func (d *desk) peerCommand(root, dir string) *exec.Cmd {
	dir, script := filepath.Join(root, dir), d.language.peer
	// A program is alone in its course, or else tested by itself.
	for _, pattern := range []string{"0.in", "exercises/*/0.in"} {
		if found, _ := filepath.Glob(filepath.Join(dir, pattern)); len(found) > 0 {
			dir = filepath.Dir(found[0])
			script = fmt.Sprintf("%s || exit; for case in *.in; do %s <$case | diff -w - ${case%%.in}.ans || failed=1; done; exit ${failed:-0}", d.language.build, d.language.run)
		}
	}
	command := exec.Command("sh", "-c", script)
	command.Dir = dir
	return command
}

// peerFiles returns, by their names, the files that run all of an exercise's cases on the solution beside them.
func (d *desk) peerFiles(e *course.Exercise) map[string]string {
	language, files := d.language.name, map[string]string{}
	if e.KindName == "tests" {
		for _, hidden := range []bool{false, true} {
			for name, content := range e.TestsFor(language, hidden) {
				files[name] = strings.ReplaceAll(content, `"example.com/etude/`, `"peer/`)
			}
		}
		return files
	}
	cases := gradertest.Must(d.grader.Cases(d.Context(), e, language))(d)
	switch several := len(e.Declared.Functions) > 1; {
	case e.KindName == "program":
		for i, c := range cases {
			files[fmt.Sprint(i, ".in")] = e.Args(c.Last())[0].(string)
			files[fmt.Sprint(i, ".ans")] = e.Decode(c.Last().Want.Value).Value.(string)
		}
		return files
	case language == "java":
		return javaFiles(e, cases)
	case language == "python" && several:
		return pytestLists(e, cases)
	case language == "python":
		return pytestFiles(e, d.rows(e, cases))
	case several:
		return goTestLists(e, cases)
	}
	return goTestFiles(e, d.rows(e, cases))
}

func (d *desk) rows(e *course.Exercise, cases []course.Case) (rows []row) {
	for _, c := range cases {
		call := c.Last()
		r := row{args: e.Args(call), failed: call.Want.Failed}
		if e.Signature.Void() {
			r.want = gradertest.Must(value.Decode(call.Want.Args[0], answerType(e)))(d)
		} else if !r.failed {
			r.want = gradertest.Must(value.Decode(call.Want.Value, answerType(e)))(d)
		}
		rows = append(rows, r)
	}
	return rows
}

// A peer that passed everything, or nothing, would make the figures worthless.
func TestPeersTellRightFromWrong(t *testing.T) {
	gradertest.Long(t)
	for _, l := range languages[:3] {
		t.Run(l.name, func(t *testing.T) {
			d := newDesk(t, l, gradertest.Dir(t, etude.Course))
			for _, e := range d.exercises("sudoku4", "lru-cache", "knight-moves") {
				d.save(d.peer, e, d.reference(e))
				d.run(true, d.peerCommand(d.peer, e.Dir()))
				for _, attempt := range gradertest.Must(e.Attempts())(t) {
					if attempt.Verdict == string(grader.Wrong) {
						d.save(d.peer, e, attempt.Files.Prefer(l.name).Text)
						break
					}
				}
				d.run(false, d.peerCommand(d.peer, e.Dir()))
			}
		})
	}
}
