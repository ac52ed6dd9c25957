package advice

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/advice/calls"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// valueWidth bounds the text of a variable's value.
const valueWidth = 60

// pinpoint returns the detail of a failed sample, with the variables on the line of its crash
// or the line that returned its wrong result. It adds neither unless a fresh process fails alike.
func (st *study) pinpoint(ctx context.Context, trial grader.Trial) *grader.Detail {
	detail, e := trial.Detail(), st.solution.Exercise
	crashed := trial.Verdict == grader.Crash && len(detail.Places) > 0 && trial.Outcome.Steps <= cases.SampleSteps
	returned := trial.Verdict == grader.Wrong && trial.Outcome.End == run.Returned && trial.Got == "" &&
		e.Kind.SharesProcess() && trial.Outcome.Steps <= tracedSteps
	var trace grader.Trace
	if crashed {
		trace.From = math.MaxInt64
	} else if !returned {
		return detail
	}
	// The detail stands without a trace, and an error of the machine comes up again in what follows.
	again, err := st.trace(ctx, trial.Case, trace)
	switch {
	case err != nil || again.Verdict != trial.Verdict || Symptom(e, again) != Symptom(e, trial):
	case crashed && slices.Equal(again.Detail().Places, detail.Places):
		detail.Variables = variablesAtCrash(again.Outcome.Trace, detail.Places[0].Source)
	case returned:
		st.addReturn(detail, again)
	}
	return detail
}

// variablesAtCrash lists the variables that the line names, one on a line.
func variablesAtCrash(trace []run.Event, source string) string {
	values, since := map[string]string{}, map[string]string{}
	for _, event := range trace {
		switch event.Kind {
		case run.Variable:
			since[event.Name] = event.Text
		case run.Crash:
			values, since = since, map[string]string{}
		}
	}
	var lines []string
	for _, name := range named(source, values) {
		lines = append(lines, name+" = "+text.Brief(values[name], valueWidth))
	}
	return strings.Join(lines, "\n")
}

// addReturn adds the line that ended the trial's own call.
func (st *study) addReturn(detail *grader.Detail, trial grader.Trial) {
	language := st.solution.Lang()
	name := language.Style.Function(st.solution.Exercise.Of(trial.Call).Signature)
	for _, call := range slices.Backward(calls.Read(trial.Outcome.Trace).Calls) {
		if call.Parent >= 0 || call.Function.Name != name {
			continue
		}
		if detail.Places = st.places(call.ReturnLine); detail.Places == nil {
			return
		}
		detail.Note = "this line returned " + call.Result
		for _, sign := range slices.Sorted(maps.Keys(language.Phrases.NoResultFrom)) {
			if call.Result == language.Style.Nothing && strings.Contains(detail.Places[0].Source, sign) {
				detail.Note += "; " + language.Phrases.NoResultFrom[sign]
			}
		}
		return
	}
}

// failedExample points into the code for the first example that failed, which the result has shown already.
func (st *study) failedExample(ctx context.Context) []grader.Advice {
	graded := firstCase(st.result, isFaulty)
	i := slices.IndexFunc(st.trials, func(t grader.Trial) bool {
		return t.Case.Group == course.ExampleGroup && graded.Group == course.ExampleGroup && t.Case.Name == graded.Name && t.Verdict == graded.Verdict
	})
	if i < 0 {
		return nil
	}
	if lost := st.lostResult(ctx, st.trials[i]); lost != nil {
		return lost
	}
	switch d := st.pinpoint(ctx, st.trials[i]); {
	case graded.Detail == nil || d.Got != graded.Detail.Got:
	case d.Variables != "":
		return []grader.Advice{{Kind: grader.FailingLine, Text: "On " + graded.Name + ", it crashed with these values.", Detail: &grader.Detail{Places: d.Places[:1], Variables: d.Variables}}}
	case d.Note != "":
		return []grader.Advice{{Kind: grader.FailingLine, Text: "On " + graded.Name + ", " + d.Note + ".", Detail: &grader.Detail{Places: d.Places}}}
	}
	return nil
}
