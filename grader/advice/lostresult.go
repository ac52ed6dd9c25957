package advice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/advice/calls"
	"example.com/etude/grader/lang"
)

// lostResult explains a crash on the result of a call that returned nothing. The
// crash shows in the caller, but the mistake is in the function that was called.
func (st *study) lostResult(ctx context.Context, trial grader.Trial) []grader.Advice {
	language, places := st.solution.Lang(), trial.Detail().Places
	if language.Phrases.NoResult == "" || trial.Outcome.Cause() != lang.NilValue || len(places) == 0 {
		return nil
	}
	sample := trial.Case
	sample.StepLimit = tracedSteps
	again, err := st.trace(ctx, sample, grader.Trace{})
	if err != nil || again.Outcome.Cause() != lang.NilValue || !slices.Equal(again.Detail().Places, places) {
		return nil
	}
	all, crashed := calls.Read(again.Outcome.Trace).Calls, -1
	for i, call := range all {
		if call.End == calls.Aborted {
			crashed = i
		}
	}
	for _, call := range slices.Backward(all) {
		if crashed < 0 || call.Parent != crashed || call.End != calls.Returned || call.Result != language.Style.Nothing {
			continue
		}
		// Other calls may well be meant to return nothing, and have no part in the crash.
		graded := st.solution.Exercise.Of(trial.Call).Signature
		owesResult := graded.HasResult() && call.Function.Name == language.Style.Function(graded)
		if !owesResult && !strings.Contains(places[0].Source, call.Function.Name+"(") {
			continue
		}
		line, how := call.ReturnLine, "from this line"
		if line == 0 {
			line, how = call.Function.Line, "as it ended without a `return`. A value that is only computed or printed is lost"
		}
		return []grader.Advice{{
			Kind: grader.FailingLine, Detail: &grader.Detail{Places: st.places(line)},
			Text: fmt.Sprintf("On %s, it crashed after %s gave %s, %s.", trial.Case.Name, call, call.Result, how),
		}}
	}
	return nil
}
