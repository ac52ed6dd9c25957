package author

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/text"
)

// A rehearsal makes what stands in a pack for one exercise's hidden part.
type rehearsal struct {
	g     *grader.Grader
	e     *course.Exercise
	taken map[string]bool // the inputs of the course's cases, and those drawn for the group at hand
	notes []string
}

// rehearse returns an exercise's practice material, and what its author should
// know about it.
func rehearse(ctx context.Context, g *grader.Grader, e *course.Exercise, languages []string) (*course.Practice, []string, error) {
	attempts, err := e.Attempts()
	if err == nil {
		err = g.CheckAgreement(ctx, e)
	}
	if err != nil {
		return nil, nil, err
	}
	r := &rehearsal{g: g, e: e}
	practice := &course.Practice{Format: course.Format, Counting: course.Counting, Groups: e.Groups, Languages: map[string]course.Stored{}}
	for _, language := range languages {
		if practice.Languages[language], err = r.store(ctx, language, attempts); err != nil {
			return nil, nil, err
		}
	}
	return practice, r.notes, nil
}

func (r *rehearsal) store(ctx context.Context, language string, attempts []course.Attempt) (stored course.Stored, err error) {
	b, err := newBench(ctx, r.g, r.e, language, attempts)
	if err != nil {
		return stored, err
	}
	defer b.close()
	if err := refuseStub(ctx, b); err != nil {
		return stored, err
	}
	examples := course.InGroup(b.rounds[0], course.ExampleGroup)
	if r.e.KindName != "tests" { // whose shown tests come up in every group
		stored.Cases = examples
	}
	for _, group := range r.e.Groups {
		r.taken = map[string]bool{}
		for _, c := range b.rounds[0] {
			r.taken[string(c.Last().Input)] = true
		}
		cases, err := r.casesFor(ctx, b.reference, language, group, examples)
		if err != nil {
			return stored, err
		}
		stored.Cases = slices.Concat(stored.Cases, cases)
	}
	if stored.Samples, err = advice.Samples(ctx, r.g, r.e, language); err != nil {
		return stored, err
	}
	stored.Cases, stored.Inputs = r.untimed(stored.Cases), r.untimed(stored.Inputs)
	if r.e.KindName == "tests" { // here, unlike in the pack, a group's cases are looked for among the hidden tests
		return stored, r.compare(ctx, b, examples)
	}
	return stored, r.compare(ctx, b, stored.Cases)
}

func refuseStub(ctx context.Context, b *bench) error {
	stub := b.entrants[slices.IndexFunc(b.entrants, func(en *entrant) bool { return en.want == "" })]
	result, err := score(ctx, stub.Solution, b.rounds[0])
	if complaint := stubComplaint(result); err == nil && complaint != "" {
		return fmt.Errorf("%s %s", stub.Entry().Path, complaint)
	}
	return err
}

// casesFor returns a group's practice cases by rising size, or else the examples.
// There is always one, since a group without cases would give its points away.
func (r *rehearsal) casesFor(ctx context.Context, reference *cases.Reference, language string, group course.Group, examples []course.Case) ([]course.Case, error) {
	sizes := r.sizesFor(group)
	draws := cases.Draws(" practice "+group.Name, sizes)
	var cases []course.Case
	for _, draw := range draws {
		c, err := r.drawApart(ctx, reference, draw, group.Name, sizes[len(sizes)-1])
		if err != nil {
			return nil, err
		} else if c != nil {
			cases = append(cases, *c)
		}
	}
	slices.SortStableFunc(cases, func(a, b course.Case) int { return a.Size - b.Size })
	for i, c := range cases {
		cases[i].Name = fmt.Sprintf("practice %d, size %s", i+1, text.Number(c.Size))
	}
	switch {
	case len(cases) > 0:
		return cases, nil
	case len(examples) > 0:
		for _, c := range examples {
			if c.Group = group.Name; group.Speed && c.Steps > 0 {
				c.StepLimit = r.e.StepLimit(c, group.MinSteps)
			}
			cases = append(cases, c)
		}
		return cases, nil
	case r.e.KindName == "tests":
		return nil, fmt.Errorf("%s: students would have nothing to practise on; put a %s test file beside the stub", r.e.Dir(), language)
	}
	return nil, fmt.Errorf("%s: students would have nothing to practise on; add an [[example]] to exercise.toml, or a generator that can make further inputs", r.e.Dir())
}

// sizesFor returns the group's sizes, or else those of the group most like it.
func (r *rehearsal) sizesFor(group course.Group) []int {
	if r.e.Generator == nil {
		return nil
	}
	for _, other := range append([]course.Group{group}, r.e.Groups...) {
		if other.Speed == group.Speed && len(other.Sizes) > 0 {
			return slices.Sorted(slices.Values(other.Sizes))
		}
	}
	return []int{1, 2, 3, 5}
}

// drawApart returns a case whose input is not taken, or nil. A generator may
// ignore its random source, so the sizes nearby are tried too; but none beyond
// the largest, which may be the most that the statement allows.
func (r *rehearsal) drawApart(ctx context.Context, reference *cases.Reference, draw cases.Draw, group string, largest int) (*course.Case, error) {
	for try, offset := range []int{0, 0, -1, 1, -2, 2, -3, 3, -4, -5} {
		near := cases.Draw{Group: fmt.Sprint(draw.Group, " ", draw.Size, " ", try), Size: draw.Size + offset, Turn: draw.Turn}
		if offset != 0 && (near.Size < 1 || near.Size > largest) {
			continue
		}
		c, err := r.g.Generate(ctx, r.e, near)
		if err == nil && r.taken[c[0].Inputs()] {
			continue
		}
		if c[0].Group = group; err == nil {
			c, err = reference.Solve(ctx, c...)
		}
		if err == nil {
			r.taken[c[0].Inputs()] = true
			return &c[0], nil
		} else if !course.IsFault(err) {
			return nil, err
		}
	}
	return nil, nil
}

// untimed drops the reference's times where they raise no limit, so that one
// course gives the same pack every time.
func (r *rehearsal) untimed(cases []course.Case) []course.Case {
	cases = slices.Clone(cases)
	for i, c := range cases {
		if 10*c.CPU < time.Duration(r.e.Limits.Time) {
			cases[i].CPU = 0
		}
	}
	return cases
}

// compare notes the known solutions that practice would mislead.
func (r *rehearsal) compare(ctx context.Context, b *bench, cases []course.Case) error {
	notes := make([]string, len(b.entrants))
	err := parallel.Each(ctx, len(notes), func(ctx context.Context, i int) error {
		en := b.entrants[i]
		trial, err := firstFailure(ctx, en.Solution, cases)
		if trial == nil && en.want != grader.Pass {
			notes[i] = en.Entry().Path + " passes every practice case; an example or a shown test that it fails would warn students"
		} else if trial != nil && en.want == grader.Pass {
			notes[i] = fmt.Sprintf("%s gets %q on the practice case %s; run `etude verify %s --seeds 20`", en.Entry().Path, trial.Verdict, caseName(trial.Case), r.e.ID)
		}
		return err
	})
	r.notes = append(r.notes, slices.DeleteFunc(notes, func(note string) bool { return note == "" })...)
	return err
}
