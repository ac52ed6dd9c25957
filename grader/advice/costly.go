package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// costSamples is about how often a run reports where it is, which gives shares to within a few percent.
const costSamples = 400

// profile finds where the steps go on a sample that takes about so many.
func (st *study) profile(ctx context.Context, sample course.Case, steps int64) (grader.Trial, profile, error) {
	trial, err := st.trace(ctx, sample, grader.Trace{Costs: max(1, steps/costSamples)})
	return trial, readProfile(trial.Outcome.Trace), err
}

// costlyLine names the line that takes the steps. Where a recursion or a loop makes
// too many rounds, that is the line that makes them, whatever each one does.
func (st *study) costlyLine(trial grader.Trial, p profile, repeats bool) []grader.Advice {
	if !isBehind(trial) || p.steps < trial.Outcome.Steps/2 {
		return nil
	}
	if found := st.blameRecursion(trial, p, repeats); found != nil {
		return found
	} else if found := st.blameLoop(trial, p); found != nil {
		return found
	}
	number, line, w := p.hottest()
	if p.share(line.steps) < 25 {
		return nil
	}
	subject, why, lines := "This line", "", []int{number}
	if w.isTurn() {
		subject = "The loop on this line"
	} else if line.works[w]*2 > line.steps {
		why = st.why(w, line.sizes[w], line.works[w])
	}
	if caller := most(line.callers); line.callers[caller]*2 > line.steps {
		lines = append(lines, caller)
	}
	return st.costly(fmt.Sprintf("%s takes %d%% of %s.%s", subject, p.share(line.steps), st.during(trial), why), lines...)
}

// during names the steps that a profile's shares are of.
func (st *study) during(trial grader.Trial) string {
	which := "the"
	if !trial.Outcome.Answered() {
		which = "the first"
	}
	return fmt.Sprintf("%s %s of %s", which, text.Count(trial.Outcome.Steps, "step"), st.nameSample(trial))
}

// costly returns the finding about the first of the lines. The others led to it.
func (st *study) costly(finding string, lines ...int) []grader.Advice {
	if st.places(lines[0]) == nil {
		return nil
	}
	return []grader.Advice{{Kind: grader.CostlyLine, Text: finding, Detail: &grader.Detail{Places: st.places(lines...)}}}
}

// nameSample writes a sample's call, or its size if that is long.
func (st *study) nameSample(trial grader.Trial) string {
	c := trial.Case
	if call := st.solution.ShowCall(c); len(call) <= 40 && trial.Detail().Input == "" && st.solution.Exercise.Kind.SharesProcess() {
		return call
	} else if !isGenerated(c) {
		return text.Line(c.Name)
	}
	return "an input of size " + text.Number(c.Size)
}

// isBehind asks for a smaller factor than IsWasteful, as samples may be too small to show more of a
// cheap step that is taken too often. It asks for more steps, or setting out would take most of them.
func isBehind(t grader.Trial) bool {
	return t.Outcome.Steps > max(cheapSteps, 3*t.Case.Steps)
}

// furthestBehind returns the trial that tells most of what large inputs cost.
func (st *study) furthestBehind() (worst grader.Trial, ok bool) {
	for _, trial := range slices.Concat(st.generated, st.trials) {
		if isBehind(trial) && trial.Outcome.End == run.OutOfSteps {
			return trial, true
		} else if isBehind(trial) && trial.Outcome.Answered() && trial.Outcome.Steps-trial.Case.Steps > worst.Outcome.Steps-worst.Case.Steps {
			worst, ok = trial, true
		}
	}
	return worst, ok
}

// why returns sentences on work that took so many steps, on collections of up to a size, or "".
func (st *study) why(w work, size, steps int64) string {
	subject, items, list := "It", "all the items", "a list"
	if w.expression != "" {
		subject = "`" + text.Brief(w.expression, valueWidth) + "`"
	}
	if size > 0 {
		items, list = "up to "+text.Count(size, "item"), "a list of up to "+text.Number(size)
	}
	switch {
	case size > 0 && (size < 10 || steps < 3*size): // it is how often it runs that counts, or it may run only once
	case w.kind == run.Search:
		return fmt.Sprintf(" %s scans %s each time; %s would not.", subject, list, cmp.Or(st.solution.Lang().Phrases.Set, "a set"))
	case w.kind == run.Scan:
		return fmt.Sprintf(" %s scans %s each time.", subject, items)
	case w.kind == run.Copy:
		return fmt.Sprintf(" %s copies %s each time.", subject, items)
	case w.kind == run.Sort:
		return fmt.Sprintf(" %s sorts %s each time.", subject, items)
	case w.kind == run.Shift:
		return fmt.Sprintf(" %s moves all that follows that place, in %s, each time.", subject, list)
	case w.expression != "":
		return fmt.Sprintf(" They go into %s.", subject)
	}
	return ""
}

// slowStart names the line that keeps a file from loading, such as a leftover call at its end.
func (st *study) slowStart(ctx context.Context, failed grader.Trial) ([]grader.Advice, error) {
	traced, err := st.traced()
	if traced == nil || failed.Outcome.End != run.OutOfSteps {
		return nil, err
	}
	// Loading is bounded by the time limit alone, and its start tells enough.
	const part = 5
	traced.Limits.Time = course.Duration(time.Duration(st.solution.Limits.Time) / part)
	trial, p, err := st.profile(ctx, failed.Case, failed.Outcome.Steps/part)
	line := most(p.outermost)
	if err != nil || !trial.Outcome.AtStart || p.share(p.outermost[line]) < 90 {
		return nil, err
	}
	return st.costly(fmt.Sprintf("This line runs while your file is loaded, before any test, and is not done after %s. If it only tries your code out, remove it.",
		text.Count(trial.Outcome.Steps, "step")), line), nil
}
