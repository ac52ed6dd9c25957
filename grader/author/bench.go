package author

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/report"
	"example.com/etude/grader/value"
)

// A bench holds an exercise's solutions in one language, built, and the cases
// that they are tried on.
type bench struct {
	language  string
	reference *cases.Reference
	judge     *cases.Judge
	entrants  []*entrant
	// rounds has the cases of each seed. Only the first has the written ones,
	// which no seed changes.
	rounds [][]course.Case
}

// An entrant is the reference, the stub or an attempt.
type entrant struct {
	name, advice string
	want         grader.Verdict // empty for the stub
	*grader.Solution
	// tight is the same under a third of each limit, for those that are right.
	tight  *grader.Solution
	result grader.Result // on the course's own seed
	row    Row
}

// isRight reports whether its answers must be right, however slowly they come.
func (en *entrant) isRight() bool { return en.want == grader.Pass || en.want == grader.Slow }

func newBench(ctx context.Context, g *grader.Grader, e *course.Exercise, language string, attempts []course.Attempt) (*bench, error) {
	cases, err := g.Cases(ctx, e, language)
	if err != nil {
		return nil, err
	}
	b := &bench{language: language, judge: g.Judge(e, e.References.Prefer(language).Language), rounds: [][]course.Case{cases}}
	var submissions []grader.Submission
	enter := func(en *entrant, files course.Files) {
		file, ok := files.In(language)
		if !ok {
			return
		}
		b.entrants = append(b.entrants, en)
		submissions = append(submissions, grader.FromFile(e, file))
		if en.isRight() {
			tight := grader.FromFile(e, file)
			tight.Limits = scaleLimits(e, 1.0/margin)
			submissions = append(submissions, tight)
		}
	}
	enter(&entrant{name: "reference", want: grader.Pass}, e.References)
	enter(&entrant{name: "stub"}, e.Stubs)
	for _, attempt := range attempts {
		enter(&entrant{name: attempt.Name, advice: attempt.Advice, want: grader.Verdict(attempt.Verdict)}, attempt.Files)
	}
	solutions, err := buildAll(ctx, g, submissions)
	if err != nil {
		return nil, err
	}
	if b.reference, err = g.Reference(ctx, e, language); err != nil {
		closeAll(solutions)
		return nil, err
	}
	for _, en := range b.entrants {
		en.Solution, solutions = solutions[0], solutions[1:]
		if en.isRight() {
			en.tight, solutions = solutions[0], solutions[1:]
		}
	}
	return b, nil
}

func (b *bench) close() {
	b.judge.Close()
	for _, entrant := range b.entrants {
		closeAll([]*grader.Solution{entrant.Solution, entrant.tight})
	}
}

// buildAll builds all of the submissions or none.
func buildAll(ctx context.Context, g *grader.Grader, submissions []grader.Submission) ([]*grader.Solution, error) {
	solutions, failures := g.BuildAll(ctx, submissions)
	if err := cmp.Or(failures...); err != nil {
		closeAll(solutions)
		return nil, err
	}
	return solutions, nil
}

func closeAll(solutions []*grader.Solution) {
	for _, solution := range solutions {
		if solution != nil {
			solution.Close()
		}
	}
}

// score grades a solution on the cases, from a fresh start.
func score(ctx context.Context, solution *grader.Solution, cases []course.Case) (grader.Result, error) {
	defer solution.Restart()
	return solution.Score(ctx, cases)
}

// firstFailure returns the first trial that does not pass, or nil.
func firstFailure(ctx context.Context, solution *grader.Solution, cases []course.Case) (*grader.Trial, error) {
	defer solution.Restart()
	for _, c := range cases {
		if trial, err := solution.Try(ctx, c); err != nil || trial.Verdict != grader.Pass {
			return &trial, err
		}
	}
	return nil, nil
}

// describe lays out a trial for the author, who may see hidden cases.
func describe(trial *grader.Trial, path string) string {
	if trial == nil {
		return ""
	}
	detail := report.Painter{}.Detail(path, trial.Detail())
	if !trial.Outcome.AtStart {
		detail = caseName(trial.Case) + "\n" + detail
	}
	return "\n" + strings.TrimRight(detail, "\n")
}

func caseName(c course.Case) string {
	if c.Group == course.ExampleGroup {
		return fmt.Sprintf("%q", c.Name)
	}
	return fmt.Sprintf("%q in the group %q", c.Name, c.Group)
}

// showInput writes a case's input on one line.
func showInput(e *course.Exercise, c course.Case) string {
	return e.ShowInput(c.Last(), value.Plain, shownWidth)
}

// shownWidth is how much of a value a message holds.
const shownWidth = 200
