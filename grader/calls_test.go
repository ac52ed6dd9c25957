package grader_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/value"
)

func TestACaseIsAListOfCalls(t *testing.T) {
	t.Parallel()
	g := gradertest.BuiltIn(t)
	e := gradertest.Must(g.Course.Exercise("fibonacci"))(t)
	list := course.Case{Name: "three calls", Group: course.ExampleGroup}
	for _, n := range []int64{10, 20, 30} {
		list.Calls = append(list.Calls, course.Call{Input: value.Encode([]any{n}, e.Signature.Input())})
	}
	list = gradertest.Must(gradertest.Must(g.Reference(t.Context(), e, "go"))(t).Solve(t.Context(), list))(t)[0]
	var stored course.Case
	if err := json.Unmarshal(gradertest.Must(json.Marshal(list))(t), &stored); err != nil || !reflect.DeepEqual(stored, list) {
		t.Errorf("stored as %+v: %v", stored, err)
	}
	try := func(source string, limit int64) grader.Trial {
		solution := gradertest.Must(g.Build(t.Context(), gradertest.Submit(t, g, e.ID, "go", "package p\n"+source)))(t)
		defer solution.Close()
		list.StepLimit = limit
		return gradertest.Must(solution.Try(t.Context(), list))(t)
	}
	right := try(goLoop, 0)
	if right.Verdict != grader.Pass || right.Outcome.Steps < 60 {
		t.Errorf("a right solution gets %s in %d steps", right.Verdict, right.Outcome.Steps)
	}
	if short := try(goLoop, right.Outcome.Steps-1); short.Verdict != grader.Slow {
		t.Errorf("the limit does not span the list: %s", short.Verdict)
	}
	if wrong := try("func Fibonacci(int) int { return 55 }", 0); wrong.Verdict != grader.Wrong || wrong.Detail().Call != "Fibonacci(20)" {
		t.Errorf("the second call should fail: %+v", wrong.Detail())
	}
}
