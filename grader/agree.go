package grader

import (
	"context"
	"fmt"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/text"
)

// CheckAgreement returns a CourseFault if an exercise's references give different
// answers, for then a right solution would fail in one of the languages. A
// reference that cannot be run here has no say.
func (g *Grader) CheckAgreement(ctx context.Context, e *course.Exercise) error {
	if len(course.Counted(e.Languages)) < 2 || e.Practice != nil || e.Kind == course.Tests { // each language has tests of its own
		return nil
	}
	found, err := g.kept.agreements.get(ctx, cache.Key(e.Digest, g.Seed), func(ctx context.Context) (*error, error) {
		inGo, goErr := g.Cases(ctx, e, course.Go)
		inPython, pythonErr := g.Cases(ctx, e, course.Python)
		if goErr != nil || pythonErr != nil {
			return new(error), ctx.Err()
		}
		err := g.CompareAnswers(ctx, e, Answers{course.Go, inGo}, Answers{course.Python, inPython})
		if err != nil && !IsCourseFault(err) {
			return nil, err
		}
		return &err, nil
	})
	if err != nil {
		return err
	}
	return *found
}

// Answers are some cases as the reference of one language has solved them.
type Answers struct {
	Language string
	Cases    []course.Case
}

// CompareAnswers returns a CourseFault for the first input on which two references
// disagree. A checker may take any answer that is as good as the reference's, so
// it is asked both ways.
func (g *Grader) CompareAnswers(ctx context.Context, e *course.Exercise, a, b Answers) error {
	if err := g.holdAgainst(ctx, e, a, b); err != nil {
		return err
	}
	return g.holdAgainst(ctx, e, b, a)
}

func (g *Grader) holdAgainst(ctx context.Context, e *course.Exercise, own, other Answers) error {
	first, second := e.References.Prefer(own.Language), e.References.Prefer(other.Language)
	judge := &Solution{Submission: FromFile(e, first), grader: g}
	defer judge.stop()
	for i, c := range own.Cases {
		reason, err := judge.Judge(ctx, c, *other.Cases[i].Want)
		if reason != "" {
			return &CourseFault{
				Message: fmt.Sprintf("%s and %s disagree on %q", first.Path, second.Path, c.Name),
				Private: text.Safe(fmt.Sprintf("%s\n%s gives %s\n%s gives %s\nso in %[4]s, %[6]s", e.ShowInput(c, judge.Style(), valueWidth),
					first.Name(), judge.showAnswer(*c.Want), second.Name(), judge.showAnswer(*other.Cases[i].Want), shownText(reason))),
			}
		} else if err != nil {
			return err
		}
	}
	return nil
}
