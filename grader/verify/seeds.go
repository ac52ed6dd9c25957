package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/lists"
)

// isGenerated reports whether a case came from the generator.
func (v *verifier) isGenerated(c course.Case) bool {
	group := v.e.GroupOf(c)
	isSame := func(written course.Case) bool { return written.Name == c.Name && written.Inputs() == c.Inputs() }
	return len(group.Sizes) > 0 && !slices.ContainsFunc(group.Cases, isSame)
}

// givesPoints reports whether a case is in a group that is worth some.
func (v *verifier) givesPoints(c course.Case) bool { return v.e.GroupOf(c).Points > 0 }

// checkGenerator draws the course's inputs again, and must get the same.
func (v *verifier) checkGenerator(ctx context.Context) error {
	var draws []cases.Draw
	for _, group := range v.e.Groups {
		draws = append(draws, cases.Draws(group.Name, group.Function, group.Sizes)...)
	}
	again, err := v.g.Generate(ctx, v.e, draws...)
	if err != nil {
		return err
	}
	for _, l := range v.languages {
		for i, c := range lists.Filter(l.seeds[0], v.isGenerated) {
			if c.Inputs() != again[i].Inputs() {
				v.problem("%s gives two inputs for %s from one seed, so a grade would not repeat\n"+
					"Take every random choice from rng, and none from the clock or the order of a map.", v.e.Generator.Path, authoring.CaseName(c))
				return nil
			}
		}
	}
	return nil
}

// onSeed ends a message about the nth seed with the way to see it again.
func (v *verifier) onSeed(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" with --seed %d", v.g.Seed+int64(n))
}

// drawSeeds adds the cases of the further seeds, and holds the references' answers
// against each other on all.
func (v *verifier) drawSeeds(ctx context.Context) error {
	for n := range v.options.Seeds {
		err := v.drawSeed(ctx, n)
		if fault, ok := errors.AsType[*course.Fault](err); ok {
			v.problem("%s%s\n%s", fault.Message, v.onSeed(n), fault.Private)
			return nil
		} else if err != nil || !slices.ContainsFunc(v.languages[0].seeds[0], v.isGenerated) {
			return err
		}
	}
	return nil
}

func (v *verifier) drawSeed(ctx context.Context, n int) error {
	var answers []cases.Answers
	for _, l := range v.languages {
		if n > 0 {
			solved, err := v.g.WithSeed(v.g.Seed+int64(n)).Cases(ctx, v.e, l.Name)
			if err != nil {
				return err
			}
			l.addSeed(solved)
		}
		if v.e.Kind.HasInputs() { // tests are written for each language apart
			answers = append(answers, cases.Answers{Language: l.Name, Cases: l.seeds[n]})
		}
	}
	return v.g.CompareAnswers(ctx, v.e, answers...)
}

func (l *language) addSeed(solved []course.Case) {
	l.seeds, l.fresh = append(l.seeds, solved), append(l.fresh, lists.Filter(solved, l.isNew))
}

// firstSight returns a function that is true only the first time that it sees a group's input.
func firstSight() func(course.Case) bool {
	seen := map[string]bool{}
	return func(c course.Case) bool {
		key := cache.Key(c.Group, c.Inputs())
		isNew := !seen[key]
		seen[key] = true
		return isNew
	}
}

// drawGroup returns the solved cases that a group's sizes give on the nth seed.
func (v *verifier) drawGroup(ctx context.Context, l *language, n int, group course.Group) ([]course.Case, error) {
	inputs, err := v.g.WithSeed(v.g.Seed+int64(n)).Generate(ctx, v.e, cases.Draws(group.Name, group.Function, group.Sizes)...)
	if err != nil {
		return nil, err
	}
	reference, err := v.g.Reference(ctx, v.e, l.Name)
	if err != nil {
		return nil, err
	}
	return reference.Solve(ctx, lists.Filter(inputs, firstSight())...)
}
