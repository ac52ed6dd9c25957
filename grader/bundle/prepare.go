package bundle

import (
	"context"
	"fmt"
	"io"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/course"
)

// Prepare proves that this machine can grade each exercise, and fills the cache
// with all that does not depend on a submission. A language may be chosen.
func Prepare(ctx context.Context, g *grader.Grader, only string, log io.Writer) error {
	exercises, _, err := g.Options.Select(g.Course, nil)
	if err != nil {
		return err
	}
	for _, e := range exercises {
		for _, language := range e.Accepted(only) {
			if err := prepare(ctx, g, e, language); err != nil {
				return fmt.Errorf("%s cannot be graded in %s: %s", e.ID, language, course.Explain(err))
			}
			fmt.Fprintf(log, "%s is ready in %s\n", e.ID, language)
		}
	}
	return nil
}

func prepare(ctx context.Context, g *grader.Grader, e *course.Exercise, language string) error {
	if err := g.Prepare(ctx, e, language); err != nil {
		return err
	}
	if err := g.CheckAgreement(ctx, e, language); err != nil {
		return err
	}
	if err := advice.Prepare(ctx, g, e, language); err != nil {
		return err
	}
	// The reference must pass as a student's work would. A further language may
	// have none, and then its stub must at least build.
	file, ok := e.References.In(language)
	if !ok {
		file = e.Stubs.Prefer(language)
	}
	submission := grader.FromFile(e, file)
	if add := submission.Lang().Bundling.WithUsualImports; add != nil {
		submission = submission.WithEntry(file.Path, add(file.Text))
	}
	graded, err := g.Grade(ctx, submission)
	if err != nil {
		return err
	}
	if result := graded.Exercises[0]; result.Verdict != grader.Pass && (ok || result.Verdict == grader.Build || result.Verdict == grader.Error) {
		return fmt.Errorf("%s gets the verdict %s: %s", file.Path, result.Verdict, result.Message)
	}
	return nil
}
