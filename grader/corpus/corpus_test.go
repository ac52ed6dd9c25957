package corpus

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// TestCorpus requires that no right solution loses a point, and that at most 1%
// of the others get full marks. With ETUDE_TEST_ALL set, narrow it with
// -run Corpus/go or Corpus//stairs.
func TestCorpus(t *testing.T) {
	gradertest.Long(t)
	g := gradertest.BuiltIn(t)
	var flawed, missed atomic.Int64
	// A cleanup runs once the parallel subtests have ended.
	t.Cleanup(func() {
		t.Logf("%d of %d slow or wrong solutions got full marks", missed.Load(), flawed.Load())
		if missed.Load()*100 > flawed.Load() {
			t.Error("that is more than 1%")
		}
	})
	top := t
	gradertest.Languages(t, func(t *testing.T, language string) {
		corpus := read(t, g.Course.Extension(language))
		for _, id := range gradertest.Sample(slices.Sorted(maps.Keys(corpus)), 1) {
			t.Run(id, func(t *testing.T) {
				t.Parallel()
				for name, result := range grade(t, g, id, language, corpus[id]) {
					full := result.Score == result.Max
					switch label := path.Dir(name); {
					case label != "right" && label != "slow" && label != "wrong":
						t.Errorf("%s has no label", name)
					case result.Verdict == grader.Build || result.Verdict == grader.Error:
						t.Errorf("%s did not run: %s", name, result.Message)
					case label == "right":
						if !full {
							t.Errorf("%s/%s lost points: %s", id, name, describe(result))
						}
					default:
						flawed.Add(1)
						if full {
							missed.Add(1)
							// Without -v only the log of a test that fails is shown.
							top.Logf("%s/%s got full marks: %s", id, name, describe(result))
						} else {
							t.Logf("%s/%s was caught: %s", id, name, describe(result))
						}
					}
				}
			})
		}
	}, "java")
}

// read returns the solutions that have an extension: their texts by exercise and name.
func read(t *testing.T, extension string) map[string]map[string]string {
	corpus := map[string]map[string]string{}
	for _, archive := range gradertest.Must(filepath.Glob("testdata/*.txtar"))(t) {
		texts := map[string]string{}
		for name, file := range gradertest.Files(string(gradertest.Must(os.ReadFile(archive))(t))) {
			if path.Ext(name) == extension {
				texts[name] = string(file.Data)
			}
		}
		if len(texts) > 0 {
			corpus[strings.TrimSuffix(filepath.Base(archive), ".txtar")] = texts
		}
	}
	if len(corpus) == 0 {
		t.Fatalf("testdata has no %s solution", extension)
	}
	return corpus
}

// grade returns the results of an exercise's solutions in one language, by name.
// They are graded in one call, which links Go solutions together.
func grade(t *testing.T, g *grader.Grader, id, language string, texts map[string]string) map[string]grader.Result {
	t.Helper()
	names := slices.Sorted(maps.Keys(texts))
	var submissions []grader.Submission
	for _, name := range names {
		submissions = append(submissions, gradertest.Submit(t, g, id, language, texts[name]))
	}
	results := map[string]grader.Result{}
	for i, result := range gradertest.Must(g.Grade(t.Context(), submissions...))(t).Exercises {
		results[names[i]] = result
	}
	return results
}

// describe tells of the first case that failed, or else of the one nearest its step limit.
func describe(result grader.Result) string {
	c := result.FirstFailure()
	if c == nil {
		c = &grader.CaseResult{StepLimit: 1}
		for i, other := range result.Cases {
			if other.StepLimit > 0 && other.Steps*c.StepLimit >= c.Steps*other.StepLimit {
				c = &result.Cases[i]
			}
		}
	}
	return fmt.Sprintf("%s, %s/%s; case %q took %d steps of %d", result.Verdict, result.Score, result.Max, c.Name, c.Steps, c.StepLimit)
}
