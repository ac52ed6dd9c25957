package pack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/text"
)

// makePractice returns what stands in a pack for an exercise's hidden part, and what
// its author should know about it.
func makePractice(ctx context.Context, g *grader.Grader, e *course.Exercise, languages []string) (*course.Practice, []string, error) {
	if err := g.CheckAgreement(ctx, e, languages...); err != nil {
		return nil, nil, err
	}
	practice := &course.Practice{Format: course.Format, Counting: course.Counting, Groups: e.Groups, Languages: map[string]course.Stored{}}
	var notes []string
	for _, language := range languages {
		b := &practiceBuilder{g: g, e: e, language: language}
		if err := b.build(ctx); err != nil {
			return nil, nil, err
		}
		practice.Languages[language], notes = b.stored, append(notes, b.notes...)
	}
	return practice, notes, nil
}

// A practiceBuilder makes an exercise's practice material in one language.
type practiceBuilder struct {
	g        *grader.Grader
	e        *course.Exercise
	language string
	graded   []course.Case // the course's own
	stored   course.Stored
	notes    []string
}

func (b *practiceBuilder) build(ctx context.Context) (err error) {
	if b.graded, err = b.g.Cases(ctx, b.e, b.language); err != nil {
		return err
	}
	if b.e.ShowsAllTests(b.language) { // so they serve as they are
		b.stored.Cases = b.untimed(b.graded)
		return b.tryCandidates(ctx, b.stored.Cases)
	}
	examples := course.InGroup(b.graded, course.ExampleGroup)
	practice := examples
	for _, group := range b.e.Groups {
		members, err := b.casesFor(ctx, group, examples)
		if err != nil {
			return err
		}
		practice = slices.Concat(practice, members)
	}
	if b.stored.Samples, err = advice.Samples(ctx, b.g, b.e, b.language); err != nil {
		return err
	}
	if b.stored.Small, err = b.g.SmallSamples(ctx, b.e, b.language); err != nil {
		return err
	}
	b.stored.Cases, b.stored.Inputs, b.stored.Small = b.untimed(practice), b.untimed(b.stored.Inputs), b.untimed(b.stored.Small)
	if b.e.Kind.HasInputs() {
		return b.tryCandidates(ctx, b.stored.Cases)
	}
	// In the pack the shown tests stand in every group. Here a group's would be looked for among the hidden ones.
	b.stored.Cases = b.stored.Cases[len(examples):]
	return b.tryCandidates(ctx, examples)
}

// casesFor returns a group's practice cases by rising size, or else the examples.
// There is always one, since a group without cases would give its points away.
func (b *practiceBuilder) casesFor(ctx context.Context, group course.Group, examples []course.Case) ([]course.Case, error) {
	members, err := b.draw(ctx, group)
	// A group's practice is on its own functions.
	examples = slices.DeleteFunc(slices.Clone(examples), func(c course.Case) bool {
		return slices.ContainsFunc(c.Calls, func(call course.Call) bool { return !b.isCalled(group, call.Function) })
	})
	switch {
	case len(members) > 0 || err != nil:
		return members, err
	case len(examples) > 0:
		for _, c := range examples {
			if c.Group = group.Name; group.Speed && c.Steps > 0 {
				c.StepLimit = b.e.StepLimit(b.language, c, group.MinSteps)
			}
			members = append(members, c)
		}
		return members, nil
	case !b.e.Kind.HasInputs():
		return nil, fmt.Errorf("%s: students would have nothing to practise on; put a %s test file beside the stub", b.e.Dir(), b.language)
	}
	if len(group.Calls) > 0 {
		return nil, fmt.Errorf("%s: students would have nothing to practise %s on; add an [[example]] of it to exercise.toml", b.e.Dir(), group.Calls[0])
	}
	return nil, fmt.Errorf("%s: students would have nothing to practise on; add an [[example]] to exercise.toml, or a generator that can make further inputs", b.e.Dir())
}

func (b *practiceBuilder) isCalled(group course.Group, function int) bool {
	return len(group.Calls) == 0 || slices.Contains(group.Calls, b.e.Declared.Functions[function].Name)
}

// sizesFor returns the group's written sizes and their function, or else those of the group most like it.
func (b *practiceBuilder) sizesFor(group course.Group) (sizes []int, function int) {
	if b.e.Generator == nil {
		return nil, 0
	}
	for _, other := range append([]course.Group{group}, b.e.Groups...) {
		if other.Speed == group.Speed && len(other.Sizes) > 0 && b.isCalled(group, other.Function) {
			return slices.Sorted(slices.Values(authoring.WrittenSizes(other))), other.Function
		}
	}
	for !b.isCalled(group, function) {
		function++
	}
	return []int{1, 2, 3, 5}, function
}

// draw returns cases for a group that differ from each other and from the course's.
//
// Each size is asked once for as many inputs as the group repeats. A generator may have few,
// or ignore its random source, so where none is new, single ones are tried at the sizes
// nearby; but none beyond the largest, which may be the most that the statement allows.
func (b *practiceBuilder) draw(ctx context.Context, group course.Group) (drawn []course.Case, err error) {
	taken := map[string]bool{}
	sizes, function := b.sizesFor(group)
	for _, c := range b.graded {
		taken[c.Inputs()] = true
	}
	for _, draw := range cases.Draws(" practice "+group.Name, function, sizes) {
		var found []course.Case
		for try, offset := range []int{0, 0, -1, 1, -2, 2, -3, 3, -4, -5} {
			size, count := draw.Size+offset, 1
			if len(found) > 0 || offset != 0 && (size < 1 || size > slices.Max(sizes)) {
				continue
			} else if try == 0 {
				count = group.Repeat
			}
			draws := make([]cases.Draw, count)
			for i := range draws {
				draws[i] = cases.Draw{Group: fmt.Sprint(draw.Group, " ", draw.Size, " ", try), Size: size, Turn: draw.Turn*count + i, Function: function}
			}
			if found, err = b.solveNew(ctx, group, draws, taken); err != nil && !course.IsFault(err) {
				return nil, err
			}
		}
		drawn = append(drawn, found...)
	}
	slices.SortStableFunc(drawn, func(a, b course.Case) int { return a.Size - b.Size })
	for i, c := range drawn {
		drawn[i].Name = fmt.Sprintf("practice %d, size %s", i+1, text.Number(c.Size))
	}
	return drawn, nil
}

// solveNew returns the cases of those draws whose inputs are not taken, and takes them.
func (b *practiceBuilder) solveNew(ctx context.Context, group course.Group, draws []cases.Draw, taken map[string]bool) (fresh []course.Case, err error) {
	inputs, err := b.g.Generate(ctx, b.e, draws...)
	if err != nil {
		return nil, err
	}
	for _, c := range inputs {
		if c.Group, c.Repeated = group.Name, group.Repeat > 1; !taken[c.Inputs()] {
			fresh, taken[c.Inputs()] = append(fresh, c), true
		}
	}
	reference, err := b.g.Reference(ctx, b.e, b.language)
	if err == nil {
		fresh, err = reference.Solve(ctx, fresh...)
	}
	if err != nil {
		return nil, err
	}
	return fresh, nil
}

// untimed drops the reference's times where they raise no limit, so that one
// course gives the same pack every time.
func (b *practiceBuilder) untimed(cases []course.Case) []course.Case {
	cases = slices.Clone(cases)
	for i, c := range cases {
		if 10*c.CPU < time.Duration(b.e.Limits.Time) {
			cases[i].CPU = 0
		}
	}
	return cases
}

// tryCandidates refuses a bad stub, and notes the known solutions that practice would mislead.
func (b *practiceBuilder) tryCandidates(ctx context.Context, practice []course.Case) error {
	attempts, err := b.e.Attempts()
	if err != nil {
		return err
	}
	candidates, err := authoring.Build(ctx, b.g, b.e, b.language, attempts, nil)
	if err != nil {
		return err
	}
	notes := make([]string, len(candidates))
	err = parallel.Each(ctx, len(notes), func(ctx context.Context, i int) error {
		c := candidates[i]
		defer c.Close()
		if c.Want == "" && b.e.Refactoring {
			return nil
		} else if c.Want == "" {
			result, err := authoring.Score(ctx, c.Solution, b.graded)
			b.stored.StubUnbuilt = result.Verdict == grader.Build
			if complaint := authoring.StubComplaint(b.e, b.language, result); err != nil || complaint != "" {
				return cmp.Or(err, fmt.Errorf("%s %s", c.Entry().Path, complaint))
			}
		}
		if i == 0 { // the reference
			if broken, err := c.BrokenRules(ctx); err != nil || len(broken) > 0 {
				return cmp.Or(err, fmt.Errorf("%s breaks a rule:%s", c.Entry().Path, authoring.ListFaults(broken)))
			}
		}
		trial, err := authoring.FirstFailure(ctx, c.Solution, practice)
		if trial == nil && c.Want != grader.Pass && c.Want != grader.Rule {
			notes[i] = c.Entry().Path + " passes every practice case; an example or a shown test that it fails would warn students"
		} else if trial != nil && c.Want == grader.Pass {
			notes[i] = fmt.Sprintf("%s gets %q on the practice case %s; run `etude verify %s --seeds 20`", c.Entry().Path, trial.Verdict, authoring.CaseName(trial.Case), b.e.ID)
		}
		return err
	})
	b.notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	return err
}
