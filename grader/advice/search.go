package advice

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

// searchBudget bounds the search for a small counterexample, as cases.Cost counts.
const searchBudget = 200 * time.Millisecond

// effort multiplies every bound of the search. Only the benchmark that judges it raises that.
var effort = 1

// maxItems bounds a graded case that may serve as a counterexample.
const maxItems = 300

// A search looks for ever smaller inputs on which a solution fails in one way.
type search struct {
	*study
	ctx      context.Context
	exercise *course.Exercise
	explorer *cases.Explorer
	random   *rand.Rand
	err      error // the first, which ends the search

	// failures are ever smaller. Each may have failed only for the calls before it.
	failures []grader.Trial
	smallest cases.Measure // of the last of them
	choices  []run.Choice  // that make it, where the generator does

	tried map[string]bool
	// distinct says that no sample has an item twice in a list. A generator may leave that to luck.
	distinct bool

	spent, limit time.Duration
}

// shrink returns the smallest failure that it finds of the same kind as a given one.
// With none given it looks for any, and returns nil if there is none.
func (st *study) shrink(ctx context.Context, known ...grader.Trial) (*grader.Trial, error) {
	e := st.solution.Exercise
	explorer, err := st.grader.Explore(ctx, e, st.solution.Language, st.grader.Options.Untrusted)
	if err != nil {
		return nil, err
	}
	defer explorer.Close()
	s := &search{study: st, ctx: ctx, exercise: e, explorer: explorer, random: rand.New(rand.NewPCG(1, 1)), tried: map[string]bool{}}
	s.distinct = !slices.ContainsFunc(st.samples.Inputs, s.hasRepeats)
	for _, trial := range st.trials {
		s.tried[trial.Case.Inputs()] = trial.Verdict == grader.Pass
	}
	for _, trial := range known {
		s.keep(trial)
	}
	isFresh := st.startsAfresh()
	if !isFresh {
		st.solution.Restart()
	}
	s.within(40, s.trySolved)
	if explorer.CanDraw() {
		s.editChoices()
	}
	if e.IsObject() && explorer.CanSolve() && s.found() {
		s.within(50, s.dropCalls)
	}
	if s.err == nil && !isFresh {
		s.confirm(len(known))
	}
	if ctx.Err() != nil || course.IsFault(s.err) { // what was known is still worth showing
		s.failures, s.err = s.failures[:len(known)], nil
	}
	if !s.found() {
		return nil, s.err
	}
	return new(s.best()), s.err
}

func (s *search) found() bool        { return len(s.failures) > 0 }
func (s *search) best() grader.Trial { return last(s.failures) }

// within runs a part of the search on a percentage of the budget.
func (s *search) within(percent time.Duration, part func()) {
	s.limit = s.spent + s.explorer.Spent + searchBudget*time.Duration(effort)*percent/100
	part()
}

func (s *search) exhausted() bool { return s.err != nil || s.spent+s.explorer.Spent >= s.limit }

// confirm drops the last failures until one comes in a fresh process too, as the first few did.
func (s *search) confirm(confirmed int) {
	for len(s.failures) > confirmed && s.err == nil {
		var trial grader.Trial
		if trial, s.err = s.alone(s.ctx, s.best().Case); s.err == nil && sameKind(trial, s.best()) {
			s.failures[len(s.failures)-1] = trial
			return
		}
		s.failures = s.failures[:len(s.failures)-1]
	}
}

// trySolved tries the inputs that have their answers already, the smallest first.
func (s *search) trySolved() {
	var small, graded []course.Case
	if small, s.err = s.grader.SmallSamples(s.ctx, s.exercise, s.solution.Language); s.err == nil && (!s.grader.Options.Untrusted || s.exercise.Practice != nil) {
		graded, s.err = s.grader.Cases(s.ctx, s.exercise, s.solution.Language)
	}
	type measured struct {
		course.Case
		cases.Measure
	}
	var inputs []measured
	for _, c := range slices.Concat(small, s.samples.Inputs, graded) {
		const itemBytes = 16
		if c.Subject() != s.function || c.Group == course.ExampleGroup || len(c.Inputs()) > maxItems*itemBytes {
			continue
		}
		if m := cases.MeasureOf(s.exercise, c); m.Items <= maxItems {
			c.StepLimit = s.exercise.StepLimit(s.solution.Language, c, cases.SampleSteps)
			inputs = append(inputs, measured{c, m})
		}
	}
	slices.SortStableFunc(inputs, func(a, b measured) int { return a.Compare(b.Measure) })
	for _, input := range inputs {
		s.try(input.Case, cases.Measure.Compare)
	}
}

// try keeps a case, and reports so, if it is smaller by an order and fails in the same way.
func (s *search) try(c course.Case, order func(a, b cases.Measure) int) bool {
	if s.exhausted() || len(c.Calls) == 0 {
		return false
	}
	isSmaller := func() bool { return !s.found() || order(cases.MeasureOf(s.exercise, c), s.smallest) < 0 }
	if s.found() && s.exercise.IsObject() { // the start of a list may be smaller
		if c.Calls = lists.First(c.Calls, s.smallest.Calls); !isSmaller() && len(c.Calls) > 1 {
			c.Calls = c.Calls[:len(c.Calls)-1]
		}
	}
	if s.tried[c.Inputs()] || !isSmaller() {
		return false
	}
	s.tried[c.Inputs()] = true
	trial, ok := s.run(c)
	if ok {
		s.keep(trial)
	}
	return ok
}

// run tries a case that may be shown, and reports whether it fails in the way that is looked for.
func (s *search) run(c course.Case) (trial grader.Trial, ok bool) {
	if s.explorer.Withheld(c) {
		return trial, false
	}
	if c.Last().Want == nil {
		if s.distinct && s.hasRepeats(c) {
			return trial, false
		} else if c, ok, s.err = s.explorer.Solve(s.ctx, c); !ok {
			return trial, false
		}
	}
	if trial, s.err = s.solution.Try(s.ctx, c); s.err != nil {
		return trial, false
	}
	ended := !trial.Outcome.Answered() || !s.exercise.Kind.SharesProcess()
	s.spent += cases.Cost(s.solution.Lang(), trial.Outcome.Steps, len(c.Inputs())+len(trial.Outcome.Value), ended)
	if trial.Outcome.End == run.Stopped || trial.Verdict == grader.Memory || trial.Outcome.Cause() == lang.StackOverflow {
		s.spent += searchBudget / 2 // the steps say little of what that took
	}
	if s.found() && !sameKind(trial, s.best()) || !s.found() && !isFaulty(trial.Verdict) {
		return trial, false
	}
	return trial, trial.Index == len(c.Calls)-1 || !s.explorer.Withheld(upToFailure(trial))
}

func (s *search) keep(trial grader.Trial) {
	trial.Case = upToFailure(trial)
	s.failures, s.smallest = append(s.failures, trial), cases.MeasureOf(s.exercise, trial.Case)
}

func upToFailure(trial grader.Trial) course.Case {
	trial.Case.Calls = trial.Case.Calls[:trial.Index+1]
	return trial.Case
}

// sameKind reports whether two trials have one verdict for one sort of reason: a wrong value,
// one of the wrong type, an error in its place, or a crash of one cause on one line.
func sameKind(a, b grader.Trial) bool {
	line := func(t grader.Trial) (at lang.Place) {
		// Where the stack or the memory runs out is chance.
		if faults := t.Outcome.Faults; t.Verdict == grader.Crash && len(faults) > 0 && len(faults[0].Places) > 0 && faults[0].Cause != lang.StackOverflow {
			at = faults[0].Places[0]
		}
		return lang.Place{File: at.File, Line: at.Line}
	}
	return a.Verdict == b.Verdict && a.Outcome.End == b.Outcome.End && a.Outcome.Cause() == b.Outcome.Cause() &&
		line(a) == line(b) && (a.Answer() == nil) == (b.Answer() == nil)
}

// hasRepeats reports whether a list among a case's arguments has an item twice.
func (s *search) hasRepeats(c course.Case) bool {
	return slices.ContainsFunc(c.Calls, func(call course.Call) bool { return slices.ContainsFunc(s.exercise.Args(call), hasRepeats) })
}

func hasRepeats(v any) bool {
	items, _ := v.([]any)
	seen := map[any]bool{}
	for _, item := range items {
		switch item.(type) {
		case int64, float64, string:
			if seen[item] {
				return true
			}
			seen[item] = true
		}
	}
	return slices.ContainsFunc(items, hasRepeats)
}
