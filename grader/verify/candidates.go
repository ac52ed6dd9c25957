package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/report"
	"example.com/etude/grader/value"
)

// A candidate is a known solution, and how it fares up to its first problem.
type candidate struct {
	*authoring.Candidate
	v  *verifier
	in *language

	result  grader.Result // on the course's own seed
	cells   []Cell
	problem string // follows its path
	retune  string // a speed group that other sizes or another min_steps might mend
}

// checkCandidates fills the table.
func (v *verifier) checkCandidates(ctx context.Context) error {
	all := v.candidates()
	if err := parallel.Each(ctx, len(all), func(ctx context.Context, i int) error { return all[i].check(ctx) }); err != nil {
		return err
	}
	for _, c := range all {
		if c.problem != "" {
			v.problem("%s %s", c.Entry().Path, c.problem)
		}
		v.Rows = append(v.Rows, Row{c.Name, c.Language, c.cells, c.result.Score, c.result.Max, c.Entry().Path, c.problem})
	}
	for _, group := range v.e.Groups {
		v.Groups = append(v.Groups, group.Name)
		if slices.ContainsFunc(all, func(c *candidate) bool { return c.retune == group.Name }) {
			if err := v.propose(ctx, group); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *candidate) check(ctx context.Context) (err error) {
	// What passes under a third of each limit need not run again under the whole.
	cases, hasRoom := c.in.seeds[0], false
	if c.Want == grader.Pass {
		c.result, err = authoring.Score(ctx, c.Tight, scaleCases(cases, 1.0/margin))
		hasRoom = c.result.Verdict == grader.Pass && c.result.FirstFailure() == nil
	}
	if err == nil && !hasRoom {
		c.result, err = authoring.Score(ctx, c.Solution, cases)
	}
	if err != nil {
		return err
	}
	for _, group := range c.result.Groups {
		c.cells = append(c.cells, Cell{Verdict: group.Verdict})
	}
	for i, line := range c.result.Cases {
		if c.IsRight() && line.Verdict == grader.Pass {
			c.recordSteps(cases[i], line.Steps)
		}
	}
	switch c.problem, cases = c.judgeResult(); {
	case c.problem != "":
		return c.explain(ctx, cases)
	case c.IsRight():
		return c.checkMargins(ctx, hasRoom)
	case c.Want != "" && c.Want != grader.Rule:
		return c.checkLuck(ctx)
	}
	return nil
}

// cell returns the candidate's in a group. The examples have none in the table.
func (c *candidate) cell(group string) *Cell {
	if i := c.Exercise.GroupIndex(group); i >= 0 {
		return &c.cells[i]
	}
	return &Cell{Verdict: grader.Pass}
}

// caughtBy returns the cases that give points and that it fails, or never gets as far as.
func (c *candidate) caughtBy() (caught []course.Case) {
	for i, solved := range c.in.seeds[0] {
		if c.v.givesPoints(solved) && (i >= len(c.result.Cases) || c.result.Cases[i].Failed()) {
			caught = append(caught, solved)
		}
	}
	return caught
}

// judgeResult says what is not as it must be in the result, and in which cases that shows.
func (c *candidate) judgeResult() (problem string, cases []course.Case) {
	e, got, cases := c.Exercise, c.result.Verdict, c.in.seeds[0]
	switch {
	case c.Want == "" && e.Refactoring:
	case c.Want == "":
		return authoring.StubComplaint(e, c.Language, c.result), cases
	case c.Want != grader.Rule && got != grader.Build && len(c.result.Faults) > 0:
		return "breaks a rule:" + authoring.ListFaults(c.result.Faults), nil
	case c.Want == grader.Rule && got != grader.Rule:
		return fmt.Sprintf(`must get "rule", but gets %q; it breaks no rule that costs points`, got), nil
	case c.Want == grader.Rule:
	case c.Want != grader.Pass && c.result.FirstFailure() != nil && e.Max() > 0 && len(c.caughtBy()) == 0:
		return "is caught only by an example or a group of 0 points; add a case that catches it to a group with points in " + e.TestsPath(), cases
	case got == grader.Pass && c.Want == grader.Slow:
		return `must get "slow", but passes every test; it takes a group with speed = true and inputs that are large enough`, cases
	case got == grader.Pass && c.Want != grader.Pass:
		return fmt.Sprintf("must get %q, but passes every test; add a case that catches it to %s", c.Want, e.TestsPath()), cases
	case got != c.Want:
		return fmt.Sprintf("must get %q, but gets %q", c.Want, got), cases
	case c.Want == grader.Slow && e.HasSpeedGroup():
		for _, group := range e.Groups {
			if got := c.cell(group.Name).Verdict; !group.Speed && got != grader.Pass {
				return fmt.Sprintf("is right but slow, so it must win the group %q, but gets %q there; keep large inputs for a speed group", group.Name, got),
					course.InGroup(cases, group.Name)
			}
		}
	}
	return "", nil
}

// explain adds to the problem the first failure among the cases.
func (c *candidate) explain(ctx context.Context, cases []course.Case) error {
	trial, err := authoring.FirstFailure(ctx, c.Solution, cases)
	c.problem += c.describe(trial)
	switch {
	case trial != nil && c.IsRight():
		if c.hitStepLimit(trial) {
			c.retune = trial.Case.Group
		}
		if alone, err := authoring.FirstFailure(ctx, c.Solution, []course.Case{trial.Case}); alone == nil && err == nil {
			c.problem += "\nThat case passes alone, so something is kept between calls, such as a global memo."
		}
	case trial == nil && c.result.Verdict != grader.Rule && c.Want == grader.Slow && c.Exercise.LimitsSteps(c.Language):
		for _, group := range c.Exercise.Groups {
			if group.Speed {
				c.retune = group.Name
			}
		}
	}
	return err
}

// checkLuck makes sure that a wrong attempt is caught on every seed.
func (c *candidate) checkLuck(ctx context.Context) error {
	caught := c.caughtBy()
	if len(caught) == 0 || len(lists.Filter(caught, c.v.isGenerated)) < len(caught) { // no seed changes a written case
		return nil
	}
	for n := 1; n < len(c.in.seeds); n++ {
		if trial, err := authoring.FirstFailure(ctx, c.Solution, lists.Filter(c.in.seeds[n], c.v.givesPoints)); trial == nil {
			c.problem = fmt.Sprintf("is caught only by luck, and passes every hidden case%s\n%s", c.v.onSeed(n), c.v.suggestCase(caught[0]))
			return err
		}
	}
	return nil
}

// describe lays out a trial, on new lines, for the author, who may see hidden cases.
func (c *candidate) describe(trial *grader.Trial) string {
	if trial == nil {
		return ""
	}
	detail := report.Painter{}.Detail(c.Entry().Path, trial.Detail())
	if !trial.Outcome.AtStart {
		detail = authoring.CaseName(trial.Case) + "\n" + detail
	}
	return "\n" + strings.TrimRight(detail, "\n")
}

const (
	shownWidth = 200  // how much of a value a message holds
	maxPasted  = 1000 // the longest input that an author is asked to paste
)

func (v *verifier) showInput(c course.Case) string {
	return v.e.ShowCalls(c.Calls, value.Plain, shownWidth)
}

// suggestCase tells the author how to add a case to the hidden ones.
func (v *verifier) suggestCase(c course.Case) string {
	if !v.e.Kind.HasInputs() {
		return fmt.Sprintf("Only the shown test %s catches it, which gives no points; add a hidden one like it.", c.Name)
	}
	keys := v.e.Kind.Authoring.WriteCase(v.e, c)
	if len(keys) > maxPasted {
		return fmt.Sprintf("An input of size %d catches it; add a few such sizes to %s, or write a case like this:\n%s", c.Size, v.e.TestsPath(), v.showInput(c))
	}
	return fmt.Sprintf("Add this to a group in %s:\n[[group.case]]\nname = \"an edge case\"  # students see this, so say what is special\n%s", v.e.TestsPath(), keys)
}
