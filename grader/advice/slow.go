package advice

import (
	"context"

	"example.com/etude/grader"
)

// slowLines returns what traces show of where the steps go, and whether that is a loop that never ends.
// A solution that is only faulty may have one too.
func (st *study) slowLines(ctx context.Context, slow bool) (_ []grader.Advice, isEndless bool, err error) {
	worst, ok := st.furthestBehind()
	if !ok || !slow && !isRunaway(worst) {
		return nil, false, nil
	}
	trial, p, err := st.profile(ctx, worst.Case, worst.Outcome.Steps)
	if err != nil {
		return nil, false, err
	}
	if endless, err := st.endless(ctx, trial, p); err != nil || endless != nil || !slow {
		return endless, endless != nil, err
	}
	var repeats []grader.Advice
	recursive := false
	// No memo helps where the steps are not in calls, or a method's answers change.
	if p.inCalls*2 >= p.steps && !st.solution.Exercise.IsObject() {
		repeats, recursive, err = st.repeatedCalls(ctx)
	}
	return append(repeats, st.costlyLine(trial, p, recursive)...), false, err
}
