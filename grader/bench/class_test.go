package bench

import (
	"context"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/internal/parallel"
)

func (c column) classes(b *testing.B) {
	c.eachInput(b, "class of 8", func(d *desk, id string) race { return newClass(d, id).race(8, 4) })
	if c.language.onlyPrograms {
		return
	}
	b.Run("course-16", func(b *testing.B) {
		d := newDesk(b, c.language, c.builtIn)
		class := newClass(d, d.grader.Course.IDs[:6]...)
		r := class.race(16, 4)
		c.set(b, "class of 16 on six exercises", r)
		b.Setenv("ETUDE_CACHE", b.TempDir())
		r.etude = class.timeEtude(16)
		c.set(b, "the same, with etude's cache empty", r)
	})
	b.Run("course-200", func(b *testing.B) {
		d := newDesk(b, c.language, c.builtIn)
		r, scale := newClass(d, d.grader.Course.IDs[:12]...).race(200/c.language.classScale, 2), wait(c.language.classScale)
		c.set(b, "class of 200 on twelve exercises", race{r.etude * scale, r.peer * scale})
	})
}

// A class makes up students from a course's references and attempts.
type class struct {
	*desk
	exercises    []*course.Exercise
	right, wrong [][]string // by exercise
}

func newClass(d *desk, ids ...string) *class {
	c := &class{desk: d, exercises: d.exercises(ids...)}
	for _, e := range c.exercises {
		right, wrong := []string{d.reference(e)}, []string{}
		for _, attempt := range gradertest.Must(e.Attempts())(d) {
			switch file, ok := attempt.Files.In(d.language.name); {
			case ok && attempt.Verdict == string(grader.Pass):
				right = append(right, file.Text)
			case ok && attempt.Verdict == string(grader.Wrong) && len(wrong) < 2 && c.isOnlyWrong(e, file.Text):
				wrong = append(wrong, file.Text)
			}
		}
		c.right, c.wrong = append(c.right, right), append(c.wrong, wrong)
	}
	return c
}

// isOnlyWrong rules out a solution that is also slow, which a peer would never finish.
func (c *class) isOnlyWrong(e *course.Exercise, source string) bool {
	return !slices.ContainsFunc(gradertest.Grade(c, c.grader, e.ID, c.language.name, source).Cases, func(r grader.CaseResult) bool {
		return r.Failed() && r.Verdict != grader.Wrong
	})
}

// handIn writes the files of student n, which nobody else has: 80% right, 15% wrong and 5% broken.
func (c *class) handIn(dir string, n int) (passes bool) {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	passes = true
	for i, e := range c.exercises {
		source := c.right[i][random.IntN(len(c.right[i]))]
		switch roll := random.IntN(100); {
		case roll < 5:
			source, passes = source+"\n(]\n", false
		case roll < 20 && len(c.wrong[i]) > 0:
			source, passes = c.wrong[i][random.IntN(len(c.wrong[i]))], false
		}
		c.save(dir, e, source)
	}
	return passes
}

// race fills each side's caches on one student, and then times a class. The peer is
// timed on a sample, since its cost for each student does not fall with their number.
func (c *class) race(size, sample int) race {
	c.timeEtude(1)
	if c.language.peerCaches {
		c.timePeer(1)
	}
	return race{c.timeEtude(size), c.timePeer(sample) * wait(size) / wait(sample)}
}

func (c *class) timeEtude(size int) wait {
	dir, out, passes := c.TempDir(), filepath.Join(c.TempDir(), "out"), map[string]bool{}
	for n := range size {
		name := fmt.Sprint("student", n)
		passes[name] = c.handIn(filepath.Join(dir, name), n)
	}
	var ids []string
	for _, e := range c.exercises {
		ids = append(ids, e.ID)
	}
	took := c.run(true, c.etude("grade", dir, "--out", out, "--course", c.course, "--only", strings.Join(ids, ","), "--allow-tests"))
	grades := gradertest.Must(os.ReadFile(filepath.Join(out, "grades.csv")))(c)
	rows := gradertest.Must(csv.NewReader(strings.NewReader(string(grades))).ReadAll())(c)
	failures := slices.Index(rows[0], "failures")
	if len(rows) != 1+size || slices.ContainsFunc(rows[1:], func(row []string) bool { return passes[row[0]] != (row[failures] == "") }) {
		c.Fatalf("these should pass: %v, and the grades are\n%s", passes, grades)
	}
	return took
}

// timePeer runs the peer once for each student, as many at once as there are cores.
func (c *class) timePeer(size int) wait {
	dirs, passes := make([]string, size), make([]bool, size)
	for n := range dirs {
		dirs[n] = gradertest.Dir(c, os.DirFS(c.peer))
		passes[n] = c.handIn(dirs[n], n)
	}
	start := time.Now()
	gradertest.Must(0, parallel.Each(c.Context(), size, func(_ context.Context, n int) error {
		if err := expect(true, c.peerCommand(dirs[n], ".")); passes[n] { // Java's peer has no checkers, and so misses some faults
			return err
		}
		return nil
	}))(c)
	return since(start)
}
