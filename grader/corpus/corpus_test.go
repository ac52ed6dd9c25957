package corpus

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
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
	archives := gradertest.Must(filepath.Glob("testdata/*.txtar"))(t)
	if len(archives) == 0 {
		t.Fatal("testdata has no solutions")
	}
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
		for _, archive := range gradertest.Sample(archives, 1) {
			id := strings.TrimSuffix(filepath.Base(archive), ".txtar")
			t.Run(id, func(t *testing.T) {
				t.Parallel()
				for name, result := range grade(t, g, archive, id, language) {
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

// grade returns the results of an archive's solutions in one language, by name.
// They are graded in one call, which links Go solutions together.
func grade(t *testing.T, g *grader.Grader, archive, id, language string) map[string]grader.Result {
	t.Helper()
	files := gradertest.Files(string(gradertest.Must(os.ReadFile(archive))(t)))
	names := gradertest.Must(fs.Glob(files, "*/*"+path.Ext(g.Course.SolutionPath(id, language))))(t)
	if len(names) == 0 {
		t.Fatalf("%s has no solution in %s", archive, language)
	}
	var submissions []grader.Submission
	for _, name := range names {
		submissions = append(submissions, gradertest.Submit(t, g, id, language, string(files[name].Data)))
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
