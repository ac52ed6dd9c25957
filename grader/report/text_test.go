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

func TestRepeatedCallsAreToldWithTheLineThatMakesThem(t *testing.T) {
	got := Painter{}.Body(grader.Result{File: "f.py", Advice: []grader.Advice{
		{Kind: grader.RepeatedCalls, Text: "Why."},
		{Kind: grader.CostlyLine, Text: "Where.", Detail: &grader.Detail{Places: []grader.Place{{Line: 2, Source: "f(n)"}}}},
	}})
	if want := "→ Where. Why.\n  f.py:2\n      f(n)\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnwrittenFunctionIsStillToDo(t *testing.T) {
	got := Painter{}.Body(grader.Result{
		Groups: []grader.GroupResult{{Name: "power", Verdict: grader.Todo, Max: 200}},
		Cases: []grader.CaseResult{
			{Group: course.ExampleGroup, Name: "example 2", Verdict: grader.Todo, Detail: &grader.Detail{Call: "power(2, 5)"}},
			{Group: "power", Name: "zero", Verdict: grader.Todo, Message: "unwritten"},
		},
	})
	if want := "· power  0/2  (still to do)\n\nexample 2: still to do\n  call    power(2, 5)\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
