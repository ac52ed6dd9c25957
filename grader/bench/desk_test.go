package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

// A desk is a course, a workspace of it, and the same exercises for the peer.
type desk struct {
	testing.TB
	grader                  *grader.Grader
	language                language
	course, workspace, peer string
}

func newDesk(t testing.TB, l language, course string) *desk {
	gradertest.Need(t, l.needs)
	d := &desk{t, gradertest.Grader(t, os.DirFS(course)), l, course, t.TempDir(), t.TempDir()}
	d.run(true, d.etude("init", d.workspace, "--lang", l.name, "--course", course))
	d.write(filepath.Join(d.peer, "go.mod"), "module peer\n\ngo 1.27\n")
	return d
}

func (d *desk) write(path, content string) {
	gradertest.Must(0, os.MkdirAll(filepath.Dir(path), 0o755))(d)
	gradertest.Must(0, os.WriteFile(path, []byte(content), 0o644))(d)
}

// exercises lays out the peer's tests for the exercises named, or for all in the desk's language.
func (d *desk) exercises(ids ...string) []*course.Exercise {
	exercises := slices.DeleteFunc(gradertest.Must(d.grader.Course.Exercises(ids...))(d), func(e *course.Exercise) bool {
		return !slices.Contains(e.Languages, d.language.name)
	})
	for _, e := range exercises {
		for name, content := range d.peerFiles(e) {
			d.write(filepath.Join(d.peer, e.Dir(), name), content)
		}
	}
	return exercises
}

func (d *desk) reference(e *course.Exercise) string { return e.References.Prefer(d.language.name).Text }

// save writes a solution, changed, below dir.
func (d *desk) save(dir string, e *course.Exercise, source string) {
	change := fmt.Sprintf(d.language.change, time.Now().UnixNano())
	d.write(filepath.Join(dir, e.Course.SolutionPath(e.ID, d.language.name)), source+"\n"+change+"\n")
}

func (d *desk) etude(args ...string) *exec.Cmd {
	command := exec.Command(gradertest.Binary(d), args...)
	command.Dir = d.workspace
	return command
}

// run times a command, which must succeed or fail as told.
func (d *desk) run(succeeds bool, command *exec.Cmd) wait {
	start := time.Now()
	gradertest.Must(0, expect(succeeds, command))(d)
	return since(start)
}

func expect(succeeds bool, command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); (err == nil) != succeeds {
		return fmt.Errorf("%s should succeed: %t, and gives %v\n%.3000s", command, succeeds, err, output)
	}
	return nil
}
