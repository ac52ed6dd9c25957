package bench

import (
	"slices"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

func (c column) advice(b *testing.B) {
	b.Run("attempts", func(b *testing.B) {
		d := newDesk(b, c.language, c.builtIn)
		var waits []wait
		w := d.watch(d.grader.Course.IDs[0])
		for i, e := range d.exercises() {
			if i%4 == 3 && e.Kind.HasInputs() {
				b.Run(e.ID, func(b *testing.B) {
					own := w.under(b).timeAdvice(e)
					b.ReportMetric(0, "ns/op")
					if len(own) > 0 { // an exercise may have no failing attempt in the language
						b.ReportMetric(time.Duration(slices.Max(own)).Seconds()*1000, "longest-ms")
					}
					waits = append(waits, own...)
				})
			}
		}
		if len(waits) > 0 {
			c.set(b, "verdict to advice, median", median(waits))
			c.set(b, "verdict to advice, longest", slices.Max(waits))
		}
	})
	b.Run("loop", func(b *testing.B) {
		d := newDesk(b, c.language, c.builtIn)
		e := d.exercises("fibonacci")[0]
		w := d.watch(e.ID)
		var waits []wait
		for range 5 {
			start := time.Now()
			w.save(w.workspace, e, c.language.endlessLoop)
			w.awaitAdvice("This loop")
			waits = append(waits, since(start))
			w.save(w.workspace, e, d.reference(e))
			w.rest()
		}
		c.set(b, "save to the line of an endless loop", median(waits))
	})
}

// timeAdvice returns the wait from the verdict to the advice, for each known attempt that fails a case.
func (w *watcher) timeAdvice(e *course.Exercise) (waits []wait) {
	w.timeSave(e, w.reference(e), grader.Pass)
	w.rest()
	for _, attempt := range gradertest.Must(e.Attempts())(w) {
		file, ok := attempt.Files.In(w.language.name)
		if verdict := grader.Verdict(attempt.Verdict); ok && verdict != grader.Pass && verdict != grader.Rule {
			w.timeSave(e, file.Text, verdict)
			start := time.Now()
			w.nextReport()
			waits = append(waits, since(start))
			w.rest()
		}
	}
	return waits
}
