package report

import (
	"regexp"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

func TestTheScreenTellsOfACrashBeforeItsVariables(t *testing.T) {
	screen := Painter{}.Urgent(grader.Result{
		Verdict: grader.Crash,
		Cases: []grader.CaseResult{{
			Group: course.ExampleGroup, Name: "example 1", Verdict: grader.Crash, Detail: &grader.Detail{Call: "f(9)", Reason: "IndexError"},
		}},
		Advice: []grader.Advice{
			{Text: "smallest", Detail: &grader.Detail{Call: "f(0)"}},
			{Text: "values", Detail: &grader.Detail{Places: []grader.Place{{Line: 2, Source: "t[i]"}}, Variables: "i = 9"}},
			{Text: "remedy"},
		},
	})
	if !regexp.MustCompile(`(?s)remedy.*IndexError.*i = 9.*smallest`).MatchString(screen) {
		t.Errorf("the screen is\n%s", screen)
	}
}
