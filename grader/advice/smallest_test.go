package advice_test

import (
	"cmp"
	"flag"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

var longerBy = flag.Int("longer", 20, "how many times as long the search may take that BenchmarkSmallest compares with")

// BenchmarkSmallest holds each counterexample against that of a much longer search,
// and fails unless 90% are as short: in calls, items and the generator's size.
// The solutions are the files wrong/* of ID.txtar, for exercises of the built-in course,
// in the folder $ETUDE_CORPUS or else in package corpus.
//
//	go test ./grader/advice -run '^$' -bench Smallest -benchtime 1x -v
func BenchmarkSmallest(b *testing.B) {
	g := gradertest.BuiltIn(b)
	var wrong, found, short, simple float64
	var waits []time.Duration
	for _, s := range wrongSolutions(b, g, cmp.Or(os.Getenv("ETUDE_CORPUS"), "../corpus/testdata")) {
		result := gradertest.Must(g.Grade(b.Context(), s.Submission))(b).Exercises[0]
		if result.Verdict != grader.Wrong && result.Verdict != grader.Crash {
			continue
		}
		gradertest.Must(0, advice.Prepare(b.Context(), g, s.Exercise, s.Language))(b)
		start := time.Now()
		usual := counterexampleOf(b, g, s.Submission, result)
		waits = append(waits, time.Since(start))
		advice.SetEffort(*longerBy)
		longer := counterexampleOf(b, g, s.Submission, result)
		advice.SetEffort(1)
		if wrong++; usual == nil {
			b.Logf("%s: none; the longer search finds one: %t", s.name, longer != nil)
			if longer != nil {
				found++
			}
			continue
		}
		own, least := cases.MeasureOf(s.Exercise, *usual), cases.MeasureOf(s.Exercise, *cmp.Or(longer, usual))
		if own.Weight == least.Weight { // two sizes can give inputs that are alike
			least.Size = own.Size
		}
		if found++; own.CompareLength(least) <= 0 {
			short++
			b.Logf("%s: %s", s.name, s.ShowCall(*usual))
		} else {
			b.Logf("%s: %s, but there is %s", s.name, s.ShowCall(*usual), s.ShowCall(*longer))
		}
		if own.Compare(least) <= 0 {
			simple++
		}
	}
	if found == 0 {
		b.Fatal("no solution has a counterexample")
	}
	slices.Sort(waits)
	b.ReportMetric(wrong, "wrong")
	b.ReportMetric(found, "with-counterexample")
	b.ReportMetric(100*short/found, "%as-short")
	b.ReportMetric(100*simple/found, "%as-simple")
	b.ReportMetric(float64(waits[len(waits)/2].Milliseconds()), "median-ms")
	b.ReportMetric(float64(waits[len(waits)-1].Milliseconds()), "worst-ms")
	if short < 0.9*found {
		b.Errorf("only %g of %g counterexamples are as short", short, found)
	}
}

type namedSubmission struct {
	grader.Submission
	name string
}

func wrongSolutions(b *testing.B, g *grader.Grader, dir string) (all []namedSubmission) {
	for _, archive := range gradertest.Must(filepath.Glob(filepath.Join(dir, "*.txtar")))(b) {
		id := strings.TrimSuffix(filepath.Base(archive), ".txtar")
		files := gradertest.Files(string(gradertest.Must(os.ReadFile(archive))(b)))
		for _, language := range gradertest.Must(g.Course.Exercise(id))(b).Languages {
			for _, name := range gradertest.Must(fs.Glob(files, "wrong/*"+g.Course.Lang(language).Extension))(b) {
				all = append(all, namedSubmission{gradertest.Submit(b, g, id, language, string(files[name].Data)), id + "/" + path.Base(name)})
			}
		}
	}
	return all
}

func counterexampleOf(t testing.TB, g *grader.Grader, s grader.Submission, r grader.Result) *course.Case {
	for _, found := range gradertest.Must(advice.Explain(t.Context(), g, s, r))(t) {
		if found.Case != nil {
			return found.Case
		}
	}
	return nil
}
