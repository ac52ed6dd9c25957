package advice

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// A loop is watched for the last steps of a run, and must turn a few times in them.
const watchedSteps, watchedTurns = 300, 5

// watchedWidth is how much of each variable is compared. A long queue is dear to write out at every line.
const watchedWidth = 200

func isRunaway(t grader.Trial) bool {
	return t.Outcome.End == run.OutOfSteps && !t.Outcome.AtStart && IsWasteful(t)
}

// endless watches the end of a trial whose costs were traced, for a loop that never ends.
func (st *study) endless(ctx context.Context, costs grader.Trial, p profile) ([]grader.Advice, error) {
	isWhile := func(l *lineCost) bool { return l.works[work{kind: run.While}] > 0 }
	if !isRunaway(costs) || !slices.ContainsFunc(slices.Collect(maps.Values(p.lines)), isWhile) || st.isRecursing(p) {
		return nil, nil
	}
	trial, err := st.trace(ctx, costs.Case, grader.Trace{Lines: 20 * watchedSteps, Width: watchedWidth, From: costs.Outcome.Steps - watchedSteps})
	head, turns := lastTurns(trial.Outcome.Trace)
	if err != nil || !isRunaway(trial) || len(turns) < watchedTurns || !isWhile(p.line(head)) {
		return nil, err
	}
	return st.describeLoop(trial, head, turns), nil
}

// isRecursing reports whether a run keeps making recursive calls, with no loop around them that could go on for ever.
func (st *study) isRecursing(p profile) bool {
	source := st.listing()
	return p.recursiveCalls()*1000 > p.steps &&
		!slices.ContainsFunc(source.loops(), func(l loop) bool { return source.isOpenEnded(l) && p.share(p.within(l)) >= 90 })
}

// lastTurns finds the outermost call that a trace runs in, and the first of its lines, which is the
// head of the loop that holds the rest. It returns that call's variables at each turn.
func lastTurns(trace []run.Event) (head int, turns []map[string]string) {
	depth, values := 0, map[string]string{}
	for _, event := range trace {
		switch {
		case event.Kind == run.Enter || event.Kind == run.Hit:
			depth++
		case event.Kind == run.Return && depth == 0: // of a call that began before the trace
			head, turns, values = 0, nil, map[string]string{}
		case event.Kind == run.Return:
			depth--
		case depth > 0:
		case event.Kind == run.Variable:
			values[event.Name] = event.Text
		case event.Kind == run.Reach && (head == 0 || event.Line < head):
			head, turns = event.Line, []map[string]string{maps.Clone(values)}
		case event.Kind == run.Reach && event.Line == head:
			turns = append(turns, maps.Clone(values))
		}
	}
	return head, turns
}

func (st *study) describeLoop(trial grader.Trial, head int, turns []map[string]string) []grader.Advice {
	sample, steps, final := trial.Case, trial.Outcome.Steps, last(turns)
	names := named(st.solution.PlaceOf(head).Source, final)
	if len(names) == 0 { // it ends by a break or a return
		names = slices.Sorted(maps.Keys(final))
	}
	var steady, changing []string
	for _, name := range names {
		value := text.Brief(final[name], valueWidth/2)
		switch {
		case final[name] == "":
		case slices.ContainsFunc(turns[1:], func(turn map[string]string) bool { return turn[name] != final[name] }):
			changing = append(changing, fmt.Sprintf("`%s` is by now %s", name, value))
		case !strings.HasSuffix(final[name], "…"):
			steady = append(steady, fmt.Sprintf("`%s` stays %s", name, value))
		}
	}
	const shown = 4
	facts := slices.Concat(steady, changing)
	finding := fmt.Sprintf("is still running after %s of %s, for which the reference needs %s",
		text.Count(steps, "step"), st.nameSample(trial), text.Number(sample.Steps))
	switch {
	case len(steady) == len(names) && len(steady) > 0:
		finding = "This loop seems never to end. It " + finding + ". From turn to turn, "
	case steps > 4000*max(1, sample.Steps) && len(facts) > 0: // on so small an input, that is not merely slow
		finding = "This loop " + finding + ": "
	default:
		return nil
	}
	return st.costly(finding+strings.Join(lists.First(facts, shown), ", ")+".", head)
}
