package bench

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

// raceSaves saves a solution for each side in turn.
func raceSaves(b *testing.B, language, id string, want grader.Verdict, solution func(*course.Exercise) string) float64 {
	return raceSavesOn(b, newDesk(b, language), id, want, solution)
}

func raceSavesOn(b *testing.B, d *desk, id string, want grader.Verdict, solution func(*course.Exercise) string) float64 {
	language, e := d.language, d.exercises(id)[0]
	source, w := solution(e), d.watch(id)
	pause := 100 * time.Millisecond
	if want == grader.Slow { // advice follows
		pause = 700 * time.Millisecond
	}
	var r race
	turn := func() {
		r.etude = append(r.etude, w.timeSave(e, source, want))
		w.rest(pause)
		if want != grader.Slow { // the peer would never finish
			d.save(d.peer, e, source)
			r.peer = append(r.peer, d.run(want == grader.Pass, d.peerCommand(e.Dir())))
		}
	}
	// The first turn, and the samples that the watcher draws meanwhile, fill the caches.
	gradertest.Must(d.grader.Samples(b.Context(), e, language))(b)
	turn()
	for r = (race{}); b.Loop(); {
		turn()
	}
	return r.report(b)
}

func reference(language string) func(*course.Exercise) string {
	return func(e *course.Exercise) string { return e.References.Prefer(language).Text }
}

// known returns the reference for the verdict pass, and otherwise the first
// attempt that gets the verdict, or "".
func known(t testing.TB, e *course.Exercise, language string, verdict grader.Verdict) string {
	if verdict == grader.Pass {
		return reference(language)(e)
	}
	for _, attempt := range gradertest.Must(e.Attempts())(t) {
		if file, ok := attempt.Files.In(language); ok && attempt.Verdict == string(verdict) {
			return file.Text
		}
	}
	return ""
}

func eachLanguage(b *testing.B, benchmark func(b *testing.B, language string)) {
	for _, language := range languages {
		b.Run(language, func(b *testing.B) { benchmark(b, language) })
	}
}

// BenchmarkSave times a save of each reference up to its verdict.
func BenchmarkSave(b *testing.B) {
	eachLanguage(b, func(b *testing.B, language string) {
		var ratios []float64
		for _, id := range newDesk(b, language).grader.Course.IDs {
			b.Run(id, func(b *testing.B) {
				ratios = append(ratios, raceSaves(b, language, id, grader.Pass, reference(language)))
			})
		}
		if len(ratios) > 1 {
			fmt.Printf("%s: %.1f times faster at the median, %.1f at the least\n", language, median(ratios), slices.Min(ratios))
		}
	})
}

// BenchmarkWithFmt times Go solutions that make the linker do more.
func BenchmarkWithFmt(b *testing.B) {
	for _, id := range []string{"fibonacci", "change"} {
		b.Run(id, func(b *testing.B) {
			raceSaves(b, "go", id, grader.Pass, func(e *course.Exercise) string {
				source := strings.Replace(reference("go")(e), "package "+id, "package "+id+"\nimport \"fmt\"", 1)
				return source + "\nfunc init() { fmt.Println(\"debug\", 1) }\n"
			})
		})
	}
}

// BenchmarkCompileError times a solution with an undefined name, and one that does not parse.
func BenchmarkCompileError(b *testing.B) {
	for name, ending := range map[string]string{"go/type": "var _ = undefined", "go/syntax": "func broken( {", "python/syntax": "def broken(:"} {
		language, _, _ := strings.Cut(name, "/")
		b.Run(name, func(b *testing.B) {
			raceSaves(b, language, "change", grader.Build, func(e *course.Exercise) string { return reference(language)(e) + "\n" + ending + "\n" })
		})
	}
}

// BenchmarkPlainRecursion times the verdict on a Fibonacci that would run for years.
func BenchmarkPlainRecursion(b *testing.B) {
	eachLanguage(b, func(b *testing.B, language string) {
		raceSaves(b, language, "fibonacci", grader.Slow, func(e *course.Exercise) string {
			return known(b, e, language, grader.Slow)
		})
	})
}

// BenchmarkEndlessLoop times the verdict on a solution that no step limit stops.
func BenchmarkEndlessLoop(b *testing.B) {
	loops := map[string]string{"go": "package p\nfunc Fibonacci(int) int { for {} }", "python": "def fibonacci(n):\n    while True: pass"}
	eachLanguage(b, func(b *testing.B, language string) {
		raceSaves(b, language, "fibonacci", grader.Slow, func(*course.Exercise) string { return loops[language] })
	})
}

// BenchmarkCheck times the whole course, with every solution changed and with one.
func BenchmarkCheck(b *testing.B) {
	eachLanguage(b, func(b *testing.B, language string) {
		for _, changed := range []string{"all", "one"} {
			b.Run(changed, func(b *testing.B) {
				d := newDesk(b, language)
				exercises := d.exercises()
				var r race
				turn := func() {
					for _, e := range exercises {
						d.save(d.workspace, e, reference(language)(e))
						d.save(d.peer, e, reference(language)(e))
					}
					r.etude, r.peer = append(r.etude, d.run(true, d.etude("check"))), append(r.peer, d.run(true, d.peerCommand(".")))
				}
				if turn(); changed == "one" {
					exercises = exercises[:1]
				}
				for r = (race{}); b.Loop(); {
					turn()
				}
				r.report(b)
			})
		}
	})
}

// BenchmarkFirstVerdict times a first check with Go's cache and etude's both empty.
func BenchmarkFirstVerdict(b *testing.B) {
	d := newDesk(b, "go")
	e := d.exercises(d.grader.Course.IDs[0])[0]
	d.save(d.workspace, e, reference("go")(e))
	d.save(d.peer, e, reference("go")(e))
	var r race
	for b.Loop() {
		d.env = []string{"GOCACHE=" + b.TempDir(), "ETUDE_CACHE=" + b.TempDir()}
		r.etude = append(r.etude, d.run(true, d.etude("check", e.ID)))
		d.env = []string{"GOCACHE=" + b.TempDir()}
		r.peer = append(r.peer, d.run(true, d.peerCommand(e.Dir())))
	}
	r.report(b)
}

// A peer that passed everything, or nothing, would make the figures worthless.
func TestPeersTellRightFromWrong(t *testing.T) {
	gradertest.Languages(t, func(t *testing.T, language string) {
		d := newDesk(t, language)
		if os.Getenv("ETUDE_BENCH_COURSE") != "" {
			t.Skip("it needs the built-in course")
		}
		for _, e := range d.exercises("change", "sudoku4") {
			d.save(d.peer, e, reference(language)(e))
			d.run(true, d.peerCommand(e.Dir()))
			d.save(d.peer, e, known(t, e, language, grader.Wrong))
			d.run(false, d.peerCommand(e.Dir()))
		}
	})
}

// BenchmarkAdvice times the wait from a verdict to its advice, on every known
// attempt that fails.
func BenchmarkAdvice(b *testing.B) {
	eachLanguage(b, func(b *testing.B, language string) {
		d := newDesk(b, language)
		w := d.watch(d.grader.Course.IDs[0])
		var waits times
		for b.Loop() {
			for _, e := range gradertest.Must(d.grader.Course.Exercises())(b) {
				// What the watcher does while a student reads the statement.
				gradertest.Must(0, advice.Prepare(b.Context(), d.grader, e, language))(b)
				w.timeSave(e, reference(language)(e), grader.Pass)
				w.rest(200 * time.Millisecond)
				for _, attempt := range gradertest.Must(e.Attempts())(b) {
					if verdict := grader.Verdict(attempt.Verdict); verdict != grader.Pass && e.KindName != "tests" {
						w.timeSave(e, attempt.Files.Prefer(language).Text, verdict)
						start := time.Now()
						<-w.reports
						waits.add(e.ID+"/"+attempt.Name, time.Since(start))
					}
				}
			}
		}
		waits.report(b, "advice")
	})
}
