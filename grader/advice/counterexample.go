package advice

import (
	"context"
	"fmt"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
)

// maxSuspects is how many failures are tried again alone.
const maxSuspects = 2

// suspects returns the indexes of the first generated samples that failed.
func suspects(trials []grader.Trial) (indexes []int) {
	for i, trial := range trials {
		if isFaulty(trial.Verdict) && isGenerated(trial.Case) && len(indexes) < maxSuspects {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// faults explains wrong answers and crashes. A failure is shown as a
// counterexample only if it comes in a fresh process too, as the student would
// try it. Otherwise the calls before it are to blame, or chance.
func (st *study) faults(ctx context.Context) ([]grader.Advice, error) {
	trials := st.trials
	if len(suspects(trials)) == 0 && len(suspects(st.generated)) > 0 {
		trials = st.generated
	}
	var unsteady []grader.Advice
	for _, i := range suspects(trials) {
		trial, earlier := trials[i], sameProcess(trials[:i])
		if len(earlier) > 0 && !st.startsAfresh() {
			var err error
			if trial, err = st.alone(ctx, trial.Case); err != nil {
				return nil, err
			}
		}
		if isFaulty(trial.Verdict) {
			smallest, err := st.shrink(ctx, trial)
			if err != nil {
				return nil, err
			}
			return st.counterexample(ctx, *smallest)
		}
		if trial.Verdict != grader.Pass {
			continue
		}
		if kept, err := st.keptState(ctx, earlier, trial.Case); kept != nil || err != nil {
			return kept, err
		}
		unsteady = []grader.Advice{{Kind: grader.Counterexample, Text: "It fails on this input." + st.byChance()}}
		showWhole(&unsteady[0], trials[i], trials[i].Detail())
	}
	if unsteady != nil {
		return unsteady, nil
	}
	if trial, err := st.pastTheLimit(ctx); err != nil {
		return nil, err
	} else if isFaulty(trial.Verdict) {
		return st.counterexample(ctx, trial)
	}
	if rare, err := st.shrink(ctx); err != nil {
		return nil, err
	} else if rare != nil {
		return st.counterexample(ctx, *rare)
	}
	if found, err := st.unsteadyWhenGraded(ctx); found != nil || err != nil {
		return found, err
	}
	return st.noCounterexample(), nil
}

// pastTheLimit lets the first sample that ran out of steps go on. It can take
// many more to fill the stack or the memory, or to reach a wrong answer.
func (st *study) pastTheLimit(ctx context.Context) (grader.Trial, error) {
	i := slices.IndexFunc(st.generated, func(t grader.Trial) bool { return t.Outcome.End == run.OutOfSteps })
	if i < 0 {
		return grader.Trial{}, nil
	}
	smallest, err := st.shrink(ctx, st.generated[i])
	if err != nil {
		return grader.Trial{}, err
	}
	sample := smallest.Case
	// Filling Go's stack can by itself take a trial's time. The limit is a multiple of the case's.
	sample.StepLimit, sample.CPU = 0, max(sample.CPU, trialTime)
	return st.alone(ctx, sample)
}

// sameProcess returns the last cases of the trials, from the start of their process.
func sameProcess(trials []grader.Trial) (cases []course.Case) {
	for _, trial := range trials {
		if cases = append(cases, trial.Case); !trial.Outcome.Answered() {
			cases = nil
		}
	}
	return cases
}

func (st *study) counterexample(ctx context.Context, trial grader.Trial) ([]grader.Advice, error) {
	found := []grader.Advice{{Kind: grader.Counterexample, Text: "This is the smallest input found on which it fails."}}
	st.tracing.Lock()
	detail := st.pinpoint(ctx, trial)
	st.tracing.Unlock()
	if showWhole(&found[0], trial, detail); trial.Index > 0 {
		found[0].Text = "This is the shortest list of calls found on which it fails."
	}
	if trial.Outcome.Stop == sandbox.Output {
		found[0].Text = "It prints too much on this input. Remove the prints that you added to debug, above all those in loops."
	}
	luck, err := st.passesByChance(ctx, trial.Case)
	if luck {
		found[0].Text += st.byChance()
	}
	return found, err
}

// showWhole gives advice the detail of a failure, with its input ready to paste.
func showWhole(advice *grader.Advice, trial grader.Trial, detail *grader.Detail) {
	trial.WriteWhole(detail)
	advice.Detail, advice.Case = detail, new(upToFailure(trial))
}

// noCounterexample says what the search does show: that ordinary inputs are not the trouble.
func (st *study) noCounterexample() []grader.Advice {
	const convincing = 10
	failed := firstCase(st.result, isFaulty)
	passed := lists.Filter(st.generated, func(t grader.Trial) bool { return t.Verdict == grader.Pass })
	if failed.Detail != nil || len(passed) < convincing {
		return nil
	}
	return []grader.Advice{{Kind: grader.Counterexample, Text: fmt.Sprintf(
		"It is right on %s of up to size %s, so the fault needs a rare or a larger one. Try inputs like the case named %q.",
		text.Count(len(passed), "other input"), text.Number(passed[len(passed)-1].Case.Size), failed.Name,
	)}}
}
