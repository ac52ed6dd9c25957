package mistake

import (
	"cmp"
	"context"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/sandbox"
)

// slow describes a solution whose only failures are for time.
func (s subject) slow() finding {
	stopped, passed := lists.Filter(s.trials, isFailure), lists.Filter(s.trials, isPass)
	f := finding{example: smallest(stopped)}
	// Where the reference takes no more than on an input that passed, size is not the trouble.
	stuck := f.example.Case.StepLimit == 0 && f.example.Case.Steps > 0 &&
		slices.ContainsFunc(passed, func(t grader.Trial) bool { return t.Case.Steps >= f.example.Case.Steps })
	switch scope := s.scope(stopped, passed); {
	case f.example.Outcome.Stop == sandbox.Asleep:
		f.title = "Sleeps or waits too long"
	case len(passed) == 0 || scope.narrow || stuck || !s.Exercise.Kind.HasInputs():
		f.title = "Does not finish " + scope.words
	default:
		f.title = "Too slow" + cmp.Or(costliest(s.costs(f.example.Case)), " on large inputs")
	}
	return f
}

// A trace of costs takes at least so many steps, and has about so many samples.
const tracedSteps, costSamples = 300_000, 1000

// traceCosts returns where a solution's steps go on the start of a case, if its language can tell.
func traceCosts(ctx context.Context, g *grader.Grader, s grader.Submission, c course.Case) []run.Event {
	if !s.Lang().Full {
		return nil
	}
	// The work of a right solution is to be a small part of it.
	c.StepLimit = max(tracedSteps, 10*c.Steps)
	s.Trace = &grader.Trace{Costs: c.StepLimit / costSamples}
	solution, err := g.Build(ctx, s)
	if err != nil { // the grade stands, and the title says less
		return nil
	}
	defer solution.Close()
	trial, _ := solution.Try(ctx, c)
	return trial.Outcome.Trace
}

var libraryWork = map[run.Work]string{
	run.Search: "searching a list or a text", run.Scan: "passes over a whole collection", run.Copy: "copying", run.Sort: "sorting",
	run.Shift: "shifting the items of a list", run.Library: "library functions",
}

// costliest ends a title with the sort of work that takes the steps, or is empty.
func costliest(events []run.Event) string {
	steps, total := map[run.Work]int64{}, int64(0)
	for _, event := range events {
		if event.Kind == run.Cost && len(event.Cells) > 0 {
			steps[run.Work(event.Name)] += event.Cells[0]
			total += event.Cells[0]
		}
	}
	for work, words := range libraryWork {
		if steps[work]*2 > total {
			return ": most steps go to " + words
		}
	}
	switch loops := steps[run.Turn] + steps[run.While]; {
	case steps[run.Calling]*5 > total: // a recursive call has a few turns of a loop with it
		return ": it makes too many calls"
	case loops*2 > total:
		return ": its loops take too many turns"
	}
	return ""
}
