package advice

import (
	"context"
	"slices"

	"example.com/etude/grader"
)

// slowness explains a slow solution. One that is only faulty may still have a loop that never ends.
func (st *study) slowness(ctx, unhurried context.Context) ([]grader.Advice, error) {
	if firstCase(st.result, isSlow) == nil {
		return st.endless(unhurried)
	}
	growth, err := st.growth(ctx)
	if err != nil {
		return nil, err
	}
	endless, err := st.endless(unhurried)
	if err != nil || endless != nil {
		return append(endless, slices.DeleteFunc(growth, func(a grader.Advice) bool { return !isCounterexample(a) })...), err
	}
	var repeats, costly []grader.Advice
	recursive := false
	if !st.solution.Exercise.IsObject() { // a method's answers change, so no memo helps
		repeats, recursive, err = st.repeatedCalls(unhurried)
	}
	if err == nil {
		costly, err = st.costlyLine(unhurried, recursive)
	}
	return slices.Concat(repeats, costly, st.knownSlowness(), growth), err
}
