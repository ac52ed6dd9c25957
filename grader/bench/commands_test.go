package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

// A use is one way to call etude. In its line, ID stands for each exercise in
// turn, and the other words in capitals for what use.time puts there.
type use struct {
	name, line string
	// verdict is that of the solutions in the workspace, which change before each call.
	verdict grader.Verdict
}

var uses = []use{
	{"watch", "", grader.Pass}, // up to its first report
	{"check", "check ID", grader.Pass},
	{"check-wrong", "check ID", grader.Wrong},
	{"check-slow", "check ID", grader.Slow},
	{"show", "show ID", grader.Pass},
	{"solution", "solution ID", grader.Pass},
	{"hint", "hint ID", grader.Pass},
	{"reset", "reset ID --yes", grader.Pass},
	{"verify", "-C COURSE verify ID --lang LANG", grader.Pass},
	{"pack", "-C COURSE pack OUT --only ID --lang LANG", grader.Pass},
	{"check-all", "check", grader.Pass},
	{"list", "list", grader.Pass},
	{"init", "init OUT --course COURSE --lang LANG", grader.Pass},
	{"update", "update", grader.Pass},
	{"doctor", "doctor", grader.Pass},
	{"new", "-C OUT new add --signature SIGNATURE --lang LANG", grader.Pass},
	{"bundle", "-C COURSE bundle OUT --gradescope --lang LANG", grader.Pass},
	{"grade", "grade CLASS --course COURSE --out OUT", grader.Pass},
	{"merge", "merge RESULTS --out OUT", grader.Pass},
}

// BenchmarkCommands times every command with etude's cache empty, and then again.
// Of one that takes an exercise, it gives the median and the worst over the course.
func BenchmarkCommands(b *testing.B) {
	eachLanguage(b, func(b *testing.B, language string) {
		for _, u := range uses {
			b.Run(u.name, func(b *testing.B) {
				d := newDesk(b, language)
				var cold, warm times
				for b.Loop() {
					for _, exercises := range u.turns(d) {
						cache := b.TempDir()
						d.env = []string{"ETUDE_CACHE=" + cache}
						cold.add(exercises[0].ID, u.time(d, exercises))
						warm.add(exercises[0].ID, u.time(d, exercises))
						gradertest.Must(0, os.RemoveAll(cache))(b)
					}
				}
				cold.report(b, "cold")
				warm.report(b, "warm")
			})
		}
	})
}

// turns returns the exercises of each call: one at a time, or else all.
func (u use) turns(d *desk) [][]*course.Exercise {
	exercises := slices.DeleteFunc(gradertest.Must(d.grader.Course.Exercises())(d), func(e *course.Exercise) bool {
		return known(d, e, d.language, u.verdict) == "" || u.name == "show" && e.KindName == "tests"
	})
	if u.line == "" || strings.Contains(u.line, "ID") {
		return slices.Collect(slices.Chunk(exercises, 1))
	}
	return [][]*course.Exercise{exercises}
}

func (u use) time(d *desk, exercises []*course.Exercise) time.Duration {
	class, results, out := d.TempDir(), d.TempDir(), filepath.Join(d.TempDir(), "out")
	for _, e := range exercises {
		source := known(d, e, d.language, u.verdict)
		d.save(d.workspace, e, source)
		for _, student := range []string{"a", "b", "c"} {
			d.save(filepath.Join(class, student), e, source)
		}
	}
	command := func(line string) *exec.Cmd {
		args := strings.Split(line, " ")
		for i, arg := range args {
			args[i] = strings.NewReplacer("ID", exercises[0].ID, "LANG", d.language, "COURSE", courseDir(d),
				"CLASS", class, "RESULTS", results, "OUT", out, "SIGNATURE", "Add(a, b int) int").Replace(arg)
		}
		return d.etude(args...)
	}
	switch u.name {
	case "watch":
		start := time.Now()
		w := d.watch(exercises[0].ID)
		defer w.stop()
		return time.Since(start)
	case "new":
		gradertest.Must(0, os.Mkdir(out, 0o755))(d)
	case "merge":
		d.run(true, command("grade CLASS --course COURSE --out RESULTS"))
	}
	return d.run(u.verdict == grader.Pass, command(u.line))
}

// times are those of one command.
type times struct {
	all   []time.Duration
	worst string
}

func (t *times) add(id string, took time.Duration) {
	if t.all = append(t.all, took); took == slices.Max(t.all) {
		t.worst = id
	}
}

func (t times) report(b *testing.B, name string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(t.all).Seconds()*1000, name+"-ms")
	if len(t.all) > b.N {
		b.ReportMetric(slices.Max(t.all).Seconds()*1000, name+"-worst-ms")
		b.Logf("the worst %s: %s", name, t.worst)
	}
}
