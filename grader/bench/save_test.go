package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

func (c column) saves(b *testing.B) {
	c.eachInput(b, "save", func(d *desk, id string) race {
		e := d.exercises(id)[0]
		return d.watch(id).raceSaves(e, d.reference(e), 3)
	})
	if c.language.onlyPrograms {
		return
	}
	b.Run("course", func(b *testing.B) {
		d := newDesk(b, c.language, withoutAttempts(b))
		var races []race
		w := d.watch(d.grader.Course.IDs[0])
		for _, e := range d.exercises() {
			b.Run(e.ID, func(b *testing.B) {
				r := w.under(b).raceSaves(e, d.reference(e), 3)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(r.ratio(), "times-faster")
				races = append(races, r)
			})
		}
		if slices.SortFunc(races, byRatio); len(races) > 0 {
			c.set(b, "save: built-in course, median", races[len(races)/2])
			c.set(b, "save: built-in course, least", races[0])
		}
	})
	if c.language.name == "go" {
		// An init function has the effect of a type that the tests name.
		for _, in := range inputs[len(inputs)-3:] {
			b.Run("together-"+fmt.Sprint(in.cases), func(b *testing.B) {
				d := newDesk(b, c.language, kindsCourse(b, in))
				e := d.exercises(in.id)[0]
				c.set(b, "save: "+in.name+", compiled with the solution", d.watch(e.ID).raceSaves(e, d.reference(e)+"func init() {}\n", 3))
			})
		}
		b.Run("fmt", func(b *testing.B) {
			d := newDesk(b, c.language, c.builtIn)
			e := d.exercises("change")[0]
			source := strings.Replace(d.reference(e), "package change", "package change\nimport \"fmt\"", 1) + "\nfunc init() { fmt.Println(1) }\n"
			c.set(b, "save: `change`, importing `fmt`", d.watch(e.ID).raceSaves(e, source, 9))
		})
	}
}

// withoutAttempts returns a copy of the built-in course whose advice takes less time to prepare. It grades alike.
func withoutAttempts(t testing.TB) string {
	dir := gradertest.Dir(t, etude.Course)
	for _, list := range gradertest.Must(filepath.Glob(filepath.Join(dir, "reference", "*", "attempts.toml")))(t) {
		gradertest.Must(0, os.Remove(list))(t)
	}
	return dir
}

// raceSaves saves a right solution for each side in turn, and returns etude's median and the peer's best.
// The peer sits out every third turn, to keep the benchmark short.
func (w *watcher) raceSaves(e *course.Exercise, source string, turns int) race {
	w.timeSave(e, source, grader.Pass)
	var ours, theirs []wait
	for turn := range turns {
		if w.rest(); turn%3 > 0 {
			w.save(w.peer, e, source)
			theirs = append(theirs, w.run(true, w.peerCommand(w.peer, e.Dir())))
		}
		ours = append(ours, w.timeSave(e, source, grader.Pass))
	}
	return race{median(ours), slices.Min(theirs)}
}
