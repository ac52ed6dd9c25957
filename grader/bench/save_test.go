package bench

import (
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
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
		d := newDesk(b, c.language, c.builtIn)
		var races []race
		for _, e := range d.exercises() {
			b.Run(e.ID, func(b *testing.B) {
				w := d.watch(e.ID)
				defer w.stop()
				r := w.raceSaves(e, d.reference(e), 3)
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
		b.Run("fmt", func(b *testing.B) {
			d := newDesk(b, c.language, c.builtIn)
			e := d.exercises("change")[0]
			source := strings.Replace(d.reference(e), "package change", "package change\nimport \"fmt\"", 1) + "\nfunc init() { fmt.Println(1) }\n"
			c.set(b, "save: `change`, importing `fmt`", d.watch(e.ID).raceSaves(e, source, 9))
		})
	}
}

// raceSaves saves a right solution for each side in turn, and returns their medians.
func (w *watcher) raceSaves(e *course.Exercise, source string, turns int) race {
	w.timeSave(e, source, grader.Pass)
	var ours, theirs []wait
	for range turns {
		w.rest()
		w.save(w.peer, e, source)
		theirs = append(theirs, w.run(true, w.peerCommand(w.peer, e.Dir())))
		ours = append(ours, w.timeSave(e, source, grader.Pass))
	}
	return race{median(ours), median(theirs)}
}
