package author

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/parallel"
)

// draws returns what the exercise's groups ask of the generator.
func draws(groups ...course.Group) (all []cases.Draw) {
	for _, group := range groups {
		all = append(all, cases.Draws(group.Name, group.Sizes)...)
	}
	return all
}

// generated returns those of a seed's cases that came from the generator. They
// stand last in their group.
func generated(e *course.Exercise, cases []course.Case) (drawn []course.Case) {
	for _, group := range e.Groups {
		members := course.InGroup(cases, group.Name)
		drawn = append(drawn, members[len(members)-len(group.Sizes):]...)
	}
	return drawn
}

// isGenerated reports whether one of the course's own cases was drawn.
func (v *verifier) isGenerated(c course.Case) bool {
	group := v.e.GroupIndex(c.Group)
	isSame := func(written course.Case) bool {
		return written.Name == c.Name && bytes.Equal(written.Last().Input, c.Last().Input)
	}
	return group >= 0 && len(v.e.Groups[group].Sizes) > 0 && !slices.ContainsFunc(v.e.Groups[group].Cases, isSame)
}

// isWorthless reports whether failing a case costs no points.
func (v *verifier) isWorthless(c course.Case) bool {
	group := v.e.GroupIndex(c.Group)
	return group < 0 || v.e.Groups[group].Points == 0
}

// checkGenerator draws the course's inputs again, and must get the same.
func (v *verifier) checkGenerator(ctx context.Context) error {
	again, err := v.g.Generate(ctx, v.e, draws(v.e.Groups...)...)
	if err != nil {
		return err
	}
	for _, b := range v.benches {
		for i, c := range generated(v.e, b.rounds[0]) {
			if !bytes.Equal(c.Last().Input, again[i].Last().Input) {
				v.problem("%s gives two inputs for %s from one seed, so a grade would not repeat\n"+
					"Take every random choice from rng, and none from the clock or the order of a map.", v.e.Generator.Path, caseName(c))
				return nil
			}
		}
	}
	return nil
}

// seed returns the seed of a round.
func (v *verifier) seed(round int) int64 { return v.g.Seed + int64(round) }

// onSeed ends a message about a round with the way to see it again.
func (v *verifier) onSeed(round int) string {
	if round == 0 {
		return ""
	}
	return fmt.Sprintf(" with --seed %d", v.seed(round))
}

// drawRounds adds the cases of the further seeds.
func (v *verifier) drawRounds(ctx context.Context) error {
	wanted := draws(v.e.Groups...)
	for round := 1; round < v.options.Seeds && len(wanted) > 0; round++ {
		if err := v.drawRound(ctx, round, wanted); course.IsFault(err) {
			v.problem("on another seed,%s: %s", v.onSeed(round), course.Explain(err))
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (v *verifier) drawRound(ctx context.Context, round int, wanted []cases.Draw) error {
	inputs, err := v.g.WithSeed(v.seed(round)).Generate(ctx, v.e, wanted...)
	if err != nil {
		return err
	}
	// A generator that ignores its random source has nothing new to show.
	known := generated(v.e, v.benches[0].rounds[0])
	if slices.EqualFunc(inputs, known, func(a, b course.Case) bool { return bytes.Equal(a.Last().Input, b.Last().Input) }) {
		inputs = nil
	}
	for _, b := range v.benches {
		cases, err := b.reference.Solve(ctx, inputs...)
		if err != nil {
			return err
		}
		b.rounds = append(b.rounds, cases)
	}
	return nil
}

// checkAgreement holds each reference's answers against the first one's.
func (v *verifier) checkAgreement(ctx context.Context) error {
	if v.e.KindName == "tests" || !v.Sound() { // each language has tests of its own
		return nil
	}
	first := v.benches[0]
	for _, other := range v.benches[1:] {
		for round, solved := range first.rounds {
			err := v.g.CompareAnswers(ctx, v.e, cases.Answers{Language: first.language, Cases: solved}, cases.Answers{Language: other.language, Cases: other.rounds[round]})
			if fault, ok := errors.AsType[*course.Fault](err); ok {
				v.problem("%s%s\n%s", fault.Message, v.onSeed(round), fault.Private)
				return nil
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

// drawSolved returns the cases of those draws that the generator and the
// reference get through. An author need not have thought of every size.
func drawSolved(ctx context.Context, g *grader.Grader, e *course.Exercise, reference *cases.Reference, draws []cases.Draw) ([]course.Case, error) {
	cases := make([]course.Case, len(draws))
	err := parallel.Each(ctx, len(draws), func(ctx context.Context, i int) error {
		c, err := g.Generate(ctx, e, draws[i])
		if err == nil {
			c, err = reference.Solve(ctx, c...)
		}
		if course.IsFault(err) {
			return nil
		}
		cases[i] = c[0]
		return err
	})
	return slices.DeleteFunc(cases, func(c course.Case) bool { return c.Calls == nil }), err
}
