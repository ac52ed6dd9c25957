package advice

import (
	"context"
	"slices"

	"example.com/etude/grader"
)

// slowness explains a slow solution. One that is only faulty may still have a loop that never ends.
// Traced runs are few and short, but may wait for a first build, and so get the unhurried context.
func (st *study) slowness(ctx, unhurried context.Context) (growth []grader.Advice, err error) {
	slow := firstCase(st.result, isSlow) != nil
	if slow {
		growth, err = st.growth(ctx)
	}
	worst, ok := st.furthestBehind()
	if !ok && slow {
		return append(st.knownSlowness(), growth...), err
	} else if err != nil || !slow && !isRunaway(worst) {
		return growth, err
	}
	trial, p, err := st.profile(unhurried, worst.Case, worst.Outcome.Steps)
	if err != nil {
		return growth, err
	}
	if endless, err := st.endless(unhurried, trial, p); err != nil || endless != nil || !slow {
		return append(endless, slices.DeleteFunc(growth, func(a grader.Advice) bool { return !isCounterexample(a) })...), err
	}
	var repeats []grader.Advice
	recursive := false
	// No memo helps where the steps are not in calls, or a method's answers change.
	if p.inCalls*2 >= p.steps && !st.solution.Exercise.IsObject() {
		repeats, recursive, err = st.repeatedCalls(unhurried)
	}
	return slices.Concat(repeats, st.costlyLine(trial, p, recursive), st.knownSlowness(), growth), err
}
