package advice

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"example.com/etude/grader"
	"example.com/etude/grader/advice/calls"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// tracedSteps bounds a traced run, in which a call costs as much as a hundred steps.
const tracedSteps = 12_000

// buildTraced builds a solution that reports its calls, or none in a language that cannot.
func buildTraced(ctx context.Context, g *grader.Grader, s grader.Submission) (*grader.Solution, error) {
	if !s.Lang().Full {
		return nil, nil
	}
	s.Trace = &grader.Trace{}
	return g.Build(ctx, s)
}

// startTraced begins the traced build, which in Go takes as long as all the rest
// of the study, and returns what ends and frees it.
func (st *study) startTraced(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	s := st.solution.Submission
	st.traced = sync.OnceValues(func() (*grader.Solution, error) { return buildTraced(ctx, st.grader, s) })
	go func() { _, _ = st.traced() }()
	return func() {
		cancel()
		if traced, _ := st.traced(); traced != nil {
			traced.Close()
		}
	}
}

// repeatedCalls names the call that was computed most often, if a memo would
// remove most of the work.
func (st *study) repeatedCalls(ctx context.Context) ([]grader.Advice, error) {
	sample, ok := st.mostWasteful()
	if !ok {
		return nil, nil
	}
	traced, err := st.traced()
	if traced == nil {
		return nil, err
	}
	sample.StepLimit = tracedSteps
	trial, err := traced.Try(ctx, sample)
	if err != nil {
		return nil, err
	}
	tree := calls.Read(trial.Outcome.Trace)
	call, times, share := mostRepeated(tree, trial.Outcome.Steps)
	if times == 0 {
		return nil, nil
	}
	during := "during " + traced.ShowCall(sample)
	if trial.Verdict == grader.Slow {
		during = fmt.Sprintf("in the first %s of %s", text.Count(trial.Outcome.Steps, "step"), traced.ShowCall(sample))
	}
	cure := "Keep each result of %s, and look it up the next time."
	if slices.ContainsFunc(tree.Calls, func(c calls.Call) bool { return c.Function == call.Function && c.Remembered }) {
		cure = "Other calls of %s were looked up, so your memo misses some results. Is each one stored, and found again even if it is 0 or empty?"
	}
	return []grader.Advice{{Kind: grader.RepeatedCalls, Text: fmt.Sprintf(
		"%s was computed %s times %s. Such repeats take %d%% of the steps. "+cure,
		call, text.Number(times), during, share, call.Function.Name,
	)}}, nil
}

// mostWasteful returns the sample on which the solution is furthest behind the
// reference. One that a trace can follow to its end comes before any other.
func (st *study) mostWasteful() (sample course.Case, ok bool) {
	best := 0.0
	for _, trials := range [][]grader.Trial{st.trials, st.generated} {
		for _, trial := range trials {
			if !IsWasteful(trial) {
				continue
			}
			rank := float64(trial.Outcome.Steps) / float64(trial.Case.Steps+1)
			if trial.Outcome.Steps > tracedSteps || trial.Outcome.End == run.OutOfSteps {
				rank = 1 / float64(trial.Outcome.Steps) // the least of it is cut off
			}
			if rank > best {
				sample, best = trial.Case, rank
			}
		}
	}
	return sample, best > 0
}

// mostRepeated returns the call, how often it was computed, and the percentage
// of the steps that all repeats took. It returns 0 times if a memo is not the cure.
func mostRepeated(tree calls.Tree, steps int64) (call calls.Call, times int, share int64) {
	var worst calls.Function
	wasted := tree.Wasted()
	recursive, backtracks := map[calls.Function]bool{}, false
	for _, c := range tree.Calls {
		if wasted[c.Function] > wasted[worst] {
			worst = c.Function
		}
		recursive[c.Function] = recursive[c.Function] || c.Recursive
		backtracks = backtracks || c.Recursive && tree.Stateful[c.Function]
	}
	for _, saved := range wasted {
		share += saved
	}
	// A memo for a helper saves a fixed factor at best, which seldom makes a solution fast.
	if share = min(99, share*100/max(1, steps)); share < 70 || !recursive[worst] && (share < 90 || backtracks) {
		return call, 0, 0
	}
	counts := map[int]int{}
	for _, c := range tree.Calls {
		// A base case is met most often, but it is not what a memo is for.
		if c.Function == worst && c.Repeated && (c.Children > 0 || !recursive[worst]) && c.Steps > 1 {
			if counts[c.First]++; counts[c.First]+1 > times {
				call, times = c, counts[c.First]+1
			}
		}
	}
	return call, times, share
}
