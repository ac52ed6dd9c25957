package advice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/advice/calls"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// tracedSteps bounds a traced run, in which a call costs as much as a hundred steps.
const tracedSteps = 12_000

// A memo is watched for so many lines. Of a variable it matters only whether it is empty.
const memoLines, memoWidth = 1500, 8

// repeatedCalls names the call that was computed most often, if a memo would remove most
// of the work, and says why a memo that is there misses. It reports whether that call is recursive.
func (st *study) repeatedCalls(ctx context.Context) (_ []grader.Advice, recursive bool, err error) {
	sample, ok := st.mostWasteful()
	if !ok {
		return nil, false, nil
	}
	sample.StepLimit = tracedSteps
	trial, err := st.trace(ctx, sample, grader.Trace{})
	if err != nil {
		return nil, false, err
	}
	tree := calls.Read(trial.Outcome.Trace)
	call, times := mostRepeated(tree, trial.Outcome.Steps)
	advice := grader.Advice{Kind: grader.RepeatedCalls}
	if times > 0 {
		during := "during " + st.solution.ShowCall(sample)
		if trial.Verdict == grader.Slow {
			during = fmt.Sprintf("in the first %s of %s", text.Count(trial.Outcome.Steps, "step"), st.solution.ShowCall(sample))
		}
		advice.Text = fmt.Sprintf("%s was computed %s times %s. ", call, text.Number(times), during)
	}
	miss, explained, err := st.memoMiss(ctx, sample, tree, trial.Outcome.Trace)
	switch {
	case explained:
		advice.Text, advice.Detail = advice.Text+text.Line(miss.text), &grader.Detail{Places: st.places(miss.line)}
	case times == 0:
		return nil, false, err
	case slices.ContainsFunc(tree.Calls, func(c calls.Call) bool { return c.Function == call.Function && c.Remembered }):
		advice.Text += fmt.Sprintf("Other calls of %s were looked up, so your memo misses some results. Is each one stored, and found again even if it is 0 or empty?", call.Function.Name)
	case st.sameSlowness() != "": // the author says what to do
		advice.Text = strings.TrimSpace(advice.Text)
	default:
		advice.Text += fmt.Sprintf("Keep each result of %s, and look it up the next time.", call.Function.Name)
	}
	return []grader.Advice{advice}, explained || call.Recursive, err
}

// memoMiss looks for the cause in a sample's calls, and else in its lines.
func (st *study) memoMiss(ctx context.Context, sample course.Case, tree calls.Tree, trace []run.Event) (m miss, found bool, err error) {
	if !slices.ContainsFunc(tree.Calls, func(c calls.Call) bool { return c.Recursive || c.Cache.Number > 0 }) {
		return m, false, nil
	}
	m, found = st.whyMemoMisses(tree, sample.Steps)
	entries := lists.Filter(trace, func(e run.Event) bool { return e.Kind == run.Enter })
	// Lines are dear to trace, and the first few show whether there is anything to look things up in.
	for _, lines := range []int{memoLines / 5, memoLines} {
		if found || !st.matchesSource(st.solution.Lang().Phrases.Stores) {
			break
		}
		if sample.StepLimit = tracedSteps; lines < len(entries) { // each call runs a line, so the trace is full by then
			sample.StepLimit = entries[lines].Steps + 1
		}
		trial, err := st.trace(ctx, sample, grader.Trace{Lines: lines, Width: memoWidth})
		tree := calls.Read(trial.Outcome.Trace)
		if !mayHaveMemo(tree) {
			return m, false, err
		}
		m, found = st.whyMemoMisses(tree, sample.Steps)
	}
	return m, found && m.cause != 0 && st.places(m.line) != nil, nil
}

// mayHaveMemo reports whether the start of a run stores a result or misses a key, or looks things
// up and has not yet come back from a recursion, when it would store one. One that stores on the way down backtracks.
func mayHaveMemo(tree calls.Tree) bool {
	looks, cameBack, backtracks := false, false, false
	for _, c := range tree.Calls {
		use := useOf(c)
		if use.stored.Kind == run.Put || slices.ContainsFunc(use.lookups, func(e run.Event) bool { return e.Kind == run.Miss }) {
			return true
		}
		looks = looks || len(use.lookups) > 0
		cameBack = cameBack || c.Children > 0 && c.End == calls.Returned
		backtracks = backtracks || c.Recursive && c.Children > 0 && slices.ContainsFunc(c.Events, func(e run.Event) bool { return e.Kind == run.Put })
	}
	return looks && !cameBack && !backtracks
}

// mostWasteful returns the sample on which the solution is furthest behind the
// reference. One that is quick to trace comes before any other.
func (st *study) mostWasteful() (sample course.Case, ok bool) {
	best := 0.0
	for _, trials := range [][]grader.Trial{st.trials, st.generated} {
		for _, trial := range trials {
			if !IsWasteful(trial) {
				continue
			}
			rank := float64(trial.Outcome.Steps) / float64(trial.Case.Steps+1)
			if trial.Outcome.Steps > tracedSteps/2 || trial.Outcome.End == run.OutOfSteps {
				rank = 1 / float64(trial.Outcome.Steps) // the quickest, or the one of which least is cut off
			}
			if rank > best {
				sample, best = trial.Case, rank
			}
		}
	}
	return sample, best > 0
}

// mostRepeated returns the call and how often it was computed, or 0 times if a memo is not the cure.
func mostRepeated(tree calls.Tree, steps int64) (call calls.Call, times int) {
	var worst calls.Function
	var share int64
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
		return call, 0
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
	return call, times
}
