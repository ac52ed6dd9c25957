package advice

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/lists"
)

// slowness explains a slow solution. One that is only faulty may still have a loop that never ends.
// Traced runs are few and short, but may wait for a first build, and so get the unhurried context.
func (st *study) slowness(ctx, unhurried context.Context) ([]grader.Advice, error) {
	slow := firstCase(st.result, isSlow) != nil
	var growth []grader.Advice
	var beside errgroup.Group // growth has the plain build to itself
	if slow {
		beside.Go(func() (err error) {
			growth, err = st.growth(ctx)
			return err
		})
	}
	lines, endless, err := st.slowLines(unhurried, slow)
	if err = cmp.Or(beside.Wait(), err); endless {
		return append(lines, lists.Filter(growth, isCounterexample)...), err
	} else if !slow {
		return nil, err
	}
	return slices.Concat(lines, st.knownSlowness(), growth), err
}

// slowLines returns what traces show of where the steps go, and whether that is a loop that never ends.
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
