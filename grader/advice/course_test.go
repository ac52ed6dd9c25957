package advice_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/report"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// TestKnownAttempts holds the whole course to this: a failing attempt gets
// advice, and never another's; a passing one gets none.
func TestKnownAttempts(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.BuiltIn(t)
	gradertest.Languages(t, func(t *testing.T, language string) {
		for _, e := range gradertest.Sample(gradertest.Must(g.Course.Exercises())(t), 2) {
			// Test files say for themselves what is wrong.
			if e.KindName != "tests" && slices.Contains(e.Languages, language) {
				t.Run(e.ID, func(t *testing.T) { checkAttempts(t, g, e, language) })
			}
		}
	})
}

func checkAttempts(t *testing.T, g *grader.Grader, e *course.Exercise, language string) {
	var attempts []course.Attempt
	var submissions []grader.Submission
	for _, attempt := range gradertest.Must(e.Attempts())(t) {
		if file, ok := attempt.Files.In(language); ok {
			attempts, submissions = append(attempts, attempt), append(submissions, grader.FromFile(e, file))
		}
	}
	hidden := map[string]bool{}
	cases := gradertest.Must(g.Cases(t.Context(), e, language))(t)
	for _, c := range slices.Backward(cases) { // so that an example has the last word
		hidden[c.Inputs()] = c.Group != course.ExampleGroup
	}
	for _, sample := range gradertest.Must(advice.Samples(t.Context(), g, e, language))(t).Inputs {
		if hidden[sample.Inputs()] {
			t.Errorf("the sample %q is a hidden input", sample.Name)
		}
	}
	for i, result := range gradertest.Must(g.Grade(t.Context(), submissions...))(t).Exercises {
		attempt, found := attempts[i], gradertest.Must(advice.Explain(t.Context(), g, submissions[i], result))(t)
		if fails := slices.Contains([]string{"wrong", "slow", "crash", "memory", "output"}, attempt.Verdict); fails != (len(found) > 0) {
			t.Errorf("%s is %s, and gets %+v", attempt.Name, attempt.Verdict, found)
		}
		for _, finding := range found {
			if finding.Kind == grader.KnownMistake && !strings.HasSuffix(finding.Text, strings.TrimSpace(attempt.Advice)) {
				t.Errorf("%s gets another attempt's advice: %s", attempt.Name, finding.Text)
			}
		}
		for kind, want := range expected[e.ID+"/"+attempt.Name] {
			checkFinding(t, attempt.Name, found, kind, want)
		}
	}
}

// findings gives, for some kinds of advice, a pattern that it must match, or ""
// where there must be none.
type findings map[grader.AdviceKind]string

var expected = map[string]findings{
	"fibonacci/plain-recursion": {
		grader.RepeatedCalls: `ibonacci\(2\) was computed [\d,]+ times`,
		grader.Growth:        `roughly doubles with each 1.4 more in size; the reference's grows in a straight line`,
	},
	"fibonacci/golden-ratio":      {grader.KnownMistake: `floating-point`},
	"change/greedy":               {grader.KnownMistake: `largest coin`, grader.Counterexample: `smallest`, grader.KeptState: ""},
	"change/shared-memo":          {grader.KeptState: `passes alone, but fails after .hange\(\[`, grader.Counterexample: ""},
	"change/plain-recursion":      {grader.RepeatedCalls: `pay\(\[[\d, ]+\], \d+\) was computed`},
	"change/forgets-failures":     {grader.RepeatedCalls: `in the first 12,000 steps`},
	"most-frequent/counts-again":  {grader.Growth: `square of the size`, grader.RepeatedCalls: ""},
	"sudoku9/reading-order":       {grader.RepeatedCalls: "", grader.KnownMistake: `reading order`},
	"sudoku9/no-boxes":            {grader.Counterexample: `\[\d\]`},
	"maze-path/forgets-dead-ends": {grader.RepeatedCalls: ""},
	"maze-path/empty-stack":       {grader.KnownMistake: `empty stack`, grader.Counterexample: `stack\[`},
	"maze-shortest/every-path":    {grader.RepeatedCalls: "", grader.KnownMistake: `too many paths`},
	"maze-shortest/glued-keys":    {grader.Counterexample: `(?s)\?.*\[ →\]`},
	"sudoku-count/skips-digits":   {grader.KnownMistake: `step over given cells`},
	"stairs/forgets-zeros":        {grader.KnownMistake: `0 ways`},
}

func checkFinding(t *testing.T, name string, found []grader.Advice, kind grader.AdviceKind, want string) {
	t.Helper()
	ofKind := slices.DeleteFunc(slices.Clone(found), func(a grader.Advice) bool { return a.Kind != kind })
	got := report.Painter{}.Body(grader.Result{Advice: ofKind})
	if (want == "") != (got == "") || !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("%s: %s should match %q, but the advice is:\n%s", name, kind, want, report.Painter{}.Body(grader.Result{Advice: found}))
	}
}
