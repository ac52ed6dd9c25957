package cases

import (
	"cmp"
	"context"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// An Explorer makes and solves new inputs one by one, in the search for a small one.
// It is not safe for concurrent use.
type Explorer struct {
	// Withheld reports whether an input may not be shown.
	Withheld func(course.Case) bool
	// Spent is the Cost of all its calls so far.
	Spent time.Duration

	generator *generator // nil if there is none to run
	solver    *solver    // nil in a pack
}

// Explore returns an Explorer, which the caller must close. counts says that it is for
// somebody whose grade rests on the hidden cases.
func (m *Maker) Explore(ctx context.Context, e *course.Exercise, language string, counts bool) (*Explorer, error) {
	if e.Practice != nil {
		return &Explorer{Withheld: func(course.Case) bool { return false }}, nil
	}
	graded, err := m.Cases(ctx, e, language)
	if err != nil {
		return nil, err
	}
	x := &Explorer{Withheld: m.withheld(e, graded, counts)}
	if e.Generator == nil {
		return x, nil
	}
	reference, err := m.Reference(ctx, e, language)
	if err != nil {
		return nil, err
	}
	// Inputs are drawn ahead so that nobody needs the generator's toolchain.
	if x.solver = reference.newSolver(); e.Drawn() == nil || e.Generator.Language == language {
		// With choices that chance would hardly make, a generator may never finish.
		x.generator = &generator{maker: m, exercise: e, stepLimit: e.Course.Lang(e.Generator.Language).StepsPerSecond / 10}
	}
	return x, nil
}

// Close ends its processes.
func (x *Explorer) Close() {
	if x.generator != nil {
		x.generator.close()
	}
	if x.solver != nil {
		x.solver.close()
	}
}

// CanDraw reports whether Draw and SeedOf may be called.
func (x *Explorer) CanDraw() bool { return x.generator != nil }

// CanSolve reports whether Solve may be called.
func (x *Explorer) CanSolve() bool { return x.solver != nil }

// SeedOf returns the seed that a generated case was drawn with.
func (x *Explorer) SeedOf(c course.Case) int64 {
	return x.generator.maker.seedOf(x.generator.exercise, Draw{c.Group, c.Size, c.Turn, c.Subject()})
}

// Draw returns the input that the generator makes with a source, and all its choices.
// Where the generator fails, the case has no calls.
func (x *Explorer) Draw(ctx context.Context, function, size int, source value.Replay) (course.Case, []run.Choice, error) {
	g, draw := x.generator, Draw{Group: SampleGroup, Size: size, Function: function}
	input, outcome, err := g.run(ctx, draw, source)
	x.Spent += Cost(g.exercise.Course.Lang(g.exercise.Generator.Language), outcome.Steps, len(input)+itemBytes*len(outcome.Choices), !outcome.Answered())
	if course.IsFault(err) {
		return course.Case{}, nil, nil
	} else if err != nil {
		return course.Case{}, nil, err
	}
	c, err := draw.caseOf(g.exercise, input)
	return c, outcome.Choices, err
}

// Solve gives a case the reference's answers. It reports false for one that the
// reference cannot answer, which is no input.
func (x *Explorer) Solve(ctx context.Context, c course.Case) (_ course.Case, ok bool, err error) {
	s, session := x.solver, x.solver.sessions.For(true)
	c.Calls = unsolved(c.Calls)
	err = s.solve(ctx, &c)
	session.Forget()
	x.Spent += Cost(s.exercise.Course.Lang(s.file.Language), c.Steps, len(c.Inputs())+c.AnswerSize(), !session.Running())
	if course.IsFault(err) {
		return c, false, nil
	}
	c.StepLimit = s.exercise.StepLimit(s.language, c, SampleSteps)
	return c, err == nil, err
}

// About what things take on a laptop.
const (
	callCost  = 100 * time.Microsecond
	startCost = 4 * time.Millisecond
	byteCost  = 20 * time.Nanosecond
	itemBytes = 32
)

// Cost turns the counts of one call into a time at fixed rates, so that a search which
// it bounds ends alike on every machine.
func Cost(language *lang.Language, steps int64, bytes int, endsProcess bool) time.Duration {
	cost := callCost + time.Duration(bytes)*byteCost
	if !language.Counted() { // nothing is known of it
		return cost + 5*startCost
	}
	if endsProcess { // so the next call has to start one
		cost += cmp.Or(language.StartTime, startCost)
	}
	return cost + time.Duration(steps)*time.Second/time.Duration(language.StepsPerSecond)
}
