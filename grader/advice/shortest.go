package advice

import (
	"context"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

// Bounds on the search for a shorter list of calls.
const (
	shortenTries = 150
	shortenSteps = 2_000_000
)

// shortest returns the failure of the shortest list of calls that it finds. It starts
// from the sample that fails soonest, and then drops calls, which takes a reference.
func (st *study) shortest(ctx context.Context, failure grader.Trial) (grader.Trial, error) {
	steps := int64(0)
	for _, sample := range st.samples.Inputs {
		if steps > shortenSteps {
			break
		}
		sample.Calls = sample.Calls[:min(len(sample.Calls), failure.Index)]
		if len(sample.Calls) == 0 {
			return failure, nil
		}
		trial, err := st.solution.Try(ctx, sample)
		if err == nil && isFaulty(trial.Verdict) {
			trial, err = st.alone(ctx, sample)
		}
		if steps += trial.Outcome.Steps; err != nil || trial.Verdict == grader.Slow {
			steps = shortenSteps + 1
		} else if isFaulty(trial.Verdict) {
			failure = trial
		}
	}
	if st.solution.Exercise.Practice != nil {
		return failure, nil
	}
	return st.dropCalls(ctx, failure)
}

// dropCalls drops runs of calls, ever shorter, for as long as what is left fails. The
// first call stays, as it makes the object.
func (st *study) dropCalls(ctx context.Context, failure grader.Trial) (grader.Trial, error) {
	reference, err := st.grader.Reference(ctx, st.solution.Exercise, st.solution.Language)
	tries, steps := 0, int64(0)
	for run := max(1, failure.Index/2); run > 0 && err == nil; {
		before := failure.Index
		for from := failure.Index - run; from >= 1 && err == nil && tries < shortenTries && steps < shortenSteps; from = min(from, failure.Index) - run {
			list := failure.Case
			list.Calls = slices.Concat(list.Calls[:from], list.Calls[from+run:failure.Index+1])
			var trial grader.Trial
			trial, err = st.tryAfresh(ctx, reference.Solve, list)
			if tries, steps = tries+1, steps+trial.Outcome.Steps; err == nil && isFaulty(trial.Verdict) {
				failure = trial
			}
		}
		if run > 1 || failure.Index == before {
			run /= 2
		}
	}
	if ctx.Err() != nil { // what was found in the time is worth showing
		err = nil
	}
	return failure, err
}

// tryAfresh has the reference answer a list, and then tries it. One that the reference
// cannot answer is no input, and gets no verdict.
func (st *study) tryAfresh(ctx context.Context, solve func(context.Context, ...course.Case) ([]course.Case, error), list course.Case) (grader.Trial, error) {
	for i := range list.Calls {
		list.Calls[i].Want = nil
	}
	solved, err := solve(ctx, list)
	if course.IsFault(err) {
		return grader.Trial{}, nil
	} else if err != nil {
		return grader.Trial{}, err
	}
	return st.alone(ctx, solved[0])
}
