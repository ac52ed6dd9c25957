package advice

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// startsAfresh reports whether a trial is known to go as in a fresh process, whatever came before it.
func (st *study) startsAfresh() bool {
	e := st.solution.Exercise
	return !e.Kind.SharesProcess() || !st.matchesSource(st.solution.Lang().Phrases.Keeps) && len(e.Given)+len(st.chances()) == 0
}

// matchesSource reports whether the solution matches one of its language's patterns. Every one matches "".
func (st *study) matchesSource(pattern string) bool {
	return regexp.MustCompile(pattern).MatchString(st.solution.Text())
}

// failsOnlyAfter returns the failure of a case that passes alone and fails after
// the earlier ones, whatever the seed. Otherwise it returns nil.
func (st *study) failsOnlyAfter(ctx context.Context, earlier []course.Case, c course.Case) (*grader.Trial, error) {
	if len(earlier) == 0 || !st.solution.Exercise.Kind.SharesProcess() {
		return nil, nil
	}
	var after grader.Trial
	for range st.seeds(8) {
		first, err := st.alone(ctx, c)
		if err != nil || first.Verdict != grader.Pass {
			return nil, err
		}
		if after, err = st.alone(ctx, append(slices.Clone(earlier), c)...); err != nil || !isFaulty(after.Verdict) {
			return nil, err
		}
	}
	return &after, nil
}

// keptState shows a sample that earlier calls spoil, and one call that does it
// if that is quickly found.
func (st *study) keptState(ctx context.Context, earlier []course.Case, c course.Case) ([]grader.Advice, error) {
	after := text.Count(len(earlier), "other call")
	// What is kept comes most often from the first call or from the latest.
	for _, i := range slices.Compact([]int{0, max(0, len(earlier)-2), len(earlier) - 1}) {
		trial, err := st.alone(ctx, earlier[i], c)
		if err != nil {
			return nil, err
		}
		if isFaulty(trial.Verdict) {
			earlier, after = earlier[i:i+1], st.solution.ShowCall(earlier[i])
			break
		}
	}
	trial, err := st.failsOnlyAfter(ctx, earlier, c)
	if trial == nil {
		return nil, err
	}
	detail := trial.Detail()
	trial.WriteWhole(detail)
	return []grader.Advice{{
		Kind: grader.KeptState, Detail: detail,
		Text: fmt.Sprintf("The call below passes alone, but fails after %s. %s", after, st.whatIsKept()),
	}}, nil
}

// unsteadyWhenGraded looks for kept state, and then for chance, behind the first
// graded case that failed. That may be hidden, so nothing but its name is told.
func (st *study) unsteadyWhenGraded(ctx context.Context) ([]grader.Advice, error) {
	cases, err := st.grader.Cases(ctx, st.solution.Exercise, st.solution.Language)
	if err != nil {
		return nil, err
	}
	failed := firstCase(st.result, isFaulty)
	st.solution.Restart()
	var earlier []course.Case
	for _, c := range cases {
		if e := st.solution.Exercise; e.GroupIndex(c.Group) > e.GroupIndex(failed.Group) {
			break
		}
		trial, err := st.solution.Try(ctx, c)
		if err == nil && trial.Verdict != grader.Pass && c.Subject() != st.function {
			continue
		} else if err != nil || trial.Verdict == grader.Slow {
			return nil, err
		} else if trial.Verdict == grader.Pass {
			earlier = append(earlier, c)
			continue
		}
		if trial, err := st.failsOnlyAfter(ctx, earlier, c); err != nil {
			return nil, err
		} else if trial == nil {
			return st.chanceWhenGraded(ctx, c, failed.Name)
		}
		return []grader.Advice{{
			Kind: grader.KeptState,
			Text: fmt.Sprintf("The case named %q passes alone, but fails after the cases before it. %s", failed.Name, st.whatIsKept()),
		}}, nil
	}
	return nil, nil
}

func (st *study) whatIsKept() string {
	return "Something is kept between calls, such as " + st.solution.Lang().Phrases.KeptState + "."
}
