package advice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// growth sets the solution's steps beside the reference's, or else says where
// the time goes if it is not into steps.
func (st *study) growth(ctx context.Context) ([]grader.Advice, error) {
	worst, err := st.costliest(ctx)
	if err != nil {
		return nil, err
	}
	// Random inputs can be kind at the largest sizes, and those would only blur the picture.
	for len(worst) > 0 && !IsWasteful(last(worst)) {
		worst = worst[:len(worst)-1]
	}
	// A reference in another language has no steps to set them beside.
	if len(worst) == 0 || last(worst).Case.Steps == 0 && !st.solution.Lang().Full {
		return st.slowWithoutSteps(), nil
	}
	var found []grader.Advice
	rising := records(worst)
	if len(rising) >= 3 {
		found = append(found, grader.Advice{Kind: grader.Growth, Text: st.describe(worst), Chart: chart(rising)})
	}
	// Where the count leaps, it is the input and not its size that explains it.
	if top := last(rising); len(rising) < 3 || top.Outcome.Steps > 20*rising[len(rising)-2].Outcome.Steps {
		advice := grader.Advice{Kind: grader.Counterexample, Detail: top.Detail(), Case: &top.Case, Text: "On this input it takes far more steps than the reference."}
		if top.Verdict == grader.Slow && firstCase(st.result, isSlow).StepLimit == 0 { // it was no speed case that stopped it
			advice.Text += " Look for a loop or a recursion that never ends."
		}
		found = append(found, advice)
	}
	return found, nil
}

// records keeps the trials that took more steps than all before them, and the last.
func records(trials []grader.Trial) (rising []grader.Trial) {
	for i, trial := range trials {
		if i == 0 || i == len(trials)-1 || trial.Outcome.Steps > last(rising).Outcome.Steps {
			rising = append(rising, trial)
		}
	}
	return rising
}

// costliest returns the trial with the most steps at each size, up to the first
// that ran out of them. What a solution keeps from earlier calls makes later
// ones look cheap, so if a fresh process shows that, some are made afresh.
func (st *study) costliest(ctx context.Context) (worst []grader.Trial, err error) {
	for _, trial := range st.generated {
		switch {
		case !trial.Outcome.Answered() && trial.Outcome.End != run.OutOfSteps:
			continue
		case len(worst) == 0 || last(worst).Case.Size < trial.Case.Size:
			worst = append(worst, trial)
		case trial.Outcome.Steps > last(worst).Outcome.Steps:
			worst[len(worst)-1] = trial
		}
		if trial.Verdict == grader.Slow {
			break
		}
	}
	if same, err := st.goesAlikeAlone(ctx, worst); same || err != nil {
		return worst, err
	}
	const enough = 8 // to draw and to tell a law by, as each takes a process
	if all := worst; len(all) > enough {
		worst = nil
		for i := range enough {
			worst = append(worst, all[(i+1)*len(all)/enough-1])
		}
	}
	for i, trial := range worst {
		if trial.Verdict == grader.Slow {
			continue
		}
		if worst[i], err = st.alone(ctx, trial.Case); err != nil || worst[i].Verdict == grader.Slow {
			return worst[:i+1], err
		}
	}
	return worst, nil
}

// goesAlikeAlone reports whether the last of the trials that is quick to repeat takes as many steps in a fresh process.
func (st *study) goesAlikeAlone(ctx context.Context, trials []grader.Trial) (bool, error) {
	quick := lists.Filter(trials, func(t grader.Trial) bool { return t.Verdict != grader.Slow && t.Outcome.Steps <= cases.SampleSteps })
	if len(quick) == 0 || st.startsAfresh() {
		return true, nil
	}
	again, err := st.alone(ctx, last(quick).Case)
	// Go's map order alone can move a count a little.
	fresh, shared := again.Outcome.Steps, last(quick).Outcome.Steps
	return max(fresh, shared)*20 <= min(fresh, shared)*21, err
}

// describe names the growth of both where the counts show it, and otherwise
// gives the counts alone.
func (st *study) describe(worst []grader.Trial) string {
	var own, reference []point
	for _, trial := range worst {
		if trial.Verdict != grader.Slow {
			own = append(own, point{trial.Case.Size, trial.Outcome.Steps})
		}
	}
	for _, sample := range st.samples.Inputs {
		switch p := (point{sample.Size, sample.Steps}); {
		case !isGenerated(sample):
		case len(reference) == 0 || last(reference).size < p.size:
			reference = append(reference, p)
		case p.steps > last(reference).steps:
			reference[len(reference)-1] = p
		}
	}
	top := last(worst)
	counts := fmt.Sprintf("At size %s it takes %s steps, and the reference %s.", text.Number(top.Case.Size), stepsOf(top), text.Number(top.Case.Steps))
	switch yours, theirs := classify(own), classify(reference); {
	case yours == "", top.Verdict == grader.Slow && !leadsTo(own, point{top.Case.Size, top.Outcome.Steps}):
		return counts
	case theirs == "":
		return fmt.Sprintf("Your step count %s. %s", yours, counts)
	case yours == theirs && !IsWasteful(worst[len(own)-1]):
		return counts
	case yours == theirs:
		return fmt.Sprintf("Your step count %s, as the reference's does, but is far higher. %s", yours, counts)
	default:
		return fmt.Sprintf("Your step count %s; the reference's %s.", yours, theirs)
	}
}

func stepsOf(trial grader.Trial) string {
	if trial.Verdict == grader.Slow {
		return "over " + text.Number(trial.Outcome.Steps)
	}
	return text.Number(trial.Outcome.Steps)
}

// chart draws a few of the trials, evenly spread and ending with the last.
func chart(trials []grader.Trial) string {
	const rows, barWidth = 6, 16
	stride, top := min(2, max(1, len(trials)/rows)), int64(1)
	var shown []grader.Trial
	for i := len(trials) - 1; i >= 0 && len(shown) < rows; i -= stride {
		shown, top = append(shown, trials[i]), max(top, trials[i].Outcome.Steps, trials[i].Case.Steps)
	}
	bar := func(steps int64) string {
		eighths := max(1, int(steps*barWidth*8/top))
		return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	}
	const layout = "%6s  %12s %-*s  %9s %s"
	lines := []string{strings.TrimRight(fmt.Sprintf(layout, "size", "your steps", barWidth, "", "reference", ""), " ")}
	for _, trial := range slices.Backward(shown) {
		own, reference := trial.Outcome.Steps, trial.Case.Steps
		lines = append(lines, fmt.Sprintf(layout, text.Number(trial.Case.Size), stepsOf(trial), barWidth, bar(own), text.Number(reference), bar(reference)))
	}
	return strings.Join(lines, "\n")
}

// slowWithoutSteps explains a slow solution that took few steps on every sample.
func (st *study) slowWithoutSteps() []grader.Advice {
	graded := firstCase(st.result, isSlow)
	counted := graded.ReferenceSteps > 0
	const uncounted = "The time goes into sleeping, or into library calls that copy, sort or build large values."
	for _, trial := range st.generated {
		if trial.Verdict == grader.Slow {
			advice := grader.Advice{Kind: grader.Counterexample, Text: "It does not finish quickly on this input either.", Detail: trial.Detail()}
			if counted {
				advice.Text += fmt.Sprintf(" It takes few steps here. %s", uncounted)
			}
			return []grader.Advice{advice}
		}
	}
	switch {
	case !counted || len(st.generated) < 10:
		return nil
	case graded.Steps < graded.StepLimit:
		return []grader.Advice{{Kind: grader.Growth, Text: "It ran out of time, not of steps. " + uncounted}}
	}
	return []grader.Advice{{Kind: grader.Growth, Text: fmt.Sprintf(
		"On %s of up to size %s it is not far behind the reference, so it takes a special or a larger one to slow it down. Try inputs like the case named %q.",
		text.Count(len(st.generated), "other input"), text.Number(last(st.generated).Case.Size), graded.Name,
	)}}
}
