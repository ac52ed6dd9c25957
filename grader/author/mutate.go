package author

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/text"
)

const (
	maxMutants = 200 // of one reference
	// mutantSteps is the least step limit for a mutant, many of which loop for ever.
	mutantSteps = 100_000
	// freshInputs is how many are drawn beyond the samples.
	freshInputs = 60
)

// An edit replaces some bytes of a source.
type edit struct {
	start, end int
	with       string
}

// A mutant is a reference with one small fault.
type mutant struct {
	edit
	*grader.Solution
	built, caught bool
	matters       *course.Case // an input on which it goes wrong
}

// checkMutants makes small faults in the references, and looks for those that
// would cost a student no point.
func (v *verifier) checkMutants(ctx context.Context) error {
	for _, b := range v.benches {
		if file, ok := v.e.References.In(b.language); ok && v.options.Mutate && isCounted(b.language) {
			if err := v.mutate(ctx, b, file); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *verifier) mutate(ctx context.Context, b *bench, file course.File) (err error) {
	edits := goEdits(file.Text)
	if file.Language == "python" {
		if edits, err = pythonEdits(ctx, v.g, file.Text); err != nil {
			return err
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	edits = spreadOut(edits, maxMutants)
	submissions := make([]grader.Submission, len(edits))
	for i, edit := range edits {
		submissions[i] = grader.FromFile(v.e, file)
		submissions[i].Files[0].Text = file.Text[:edit.start] + edit.with + file.Text[edit.end:]
	}
	solutions, err := buildAll(ctx, v.g, submissions)
	if err != nil {
		return err
	}
	defer closeAll(solutions)
	graded := v.bounded(slices.DeleteFunc(slices.Clone(b.rounds[0]), v.isWorthless))
	mutants := make([]*mutant, len(edits))
	if err := parallel.Each(ctx, len(edits), func(ctx context.Context, i int) error {
		trial, err := firstFailure(ctx, solutions[i], graded)
		mutants[i] = &mutant{edit: edits[i], Solution: solutions[i], built: trial == nil || trial.Verdict != grader.Build, caught: trial != nil}
		return err
	}); err != nil {
		return err
	}
	mutants = slices.DeleteFunc(mutants, func(m *mutant) bool { return !m.built })
	survivors := slices.DeleteFunc(slices.Clone(mutants), func(m *mutant) bool { return m.caught })
	if len(survivors) > 0 {
		inputs, err := v.otherInputs(ctx, b)
		if err == nil {
			err = parallel.Each(ctx, len(survivors), func(ctx context.Context, i int) error { return v.expose(ctx, survivors[i], inputs) })
		}
		if err != nil {
			return err
		}
	}
	v.listSurvivors(file, len(mutants), survivors)
	return nil
}

// bounded gives every case a step limit.
func (v *verifier) bounded(cases []course.Case) []course.Case {
	for i, c := range cases {
		if c.StepLimit == 0 {
			cases[i].StepLimit = v.e.StepLimit(c, mutantSteps)
		}
	}
	return cases
}

// otherInputs returns cases that give no points, the shortest first.
func (v *verifier) otherInputs(ctx context.Context, b *bench) ([]course.Case, error) {
	samples, err := advice.Samples(ctx, v.g, v.e, b.language)
	if err != nil {
		return nil, err
	}
	var sizes []int
	for _, sample := range samples.Inputs {
		if sample.Size > 0 {
			sizes = append(sizes, sample.Size)
		}
	}
	fresh, err := drawSolved(ctx, v.g, v.e, b.reference, cases.Draws(" mutants", spreadOut(sizes, freshInputs)))
	cases := v.bounded(slices.Concat(course.InGroup(b.rounds[0], course.ExampleGroup), samples.Inputs, fresh, slices.Concat(b.rounds[1:]...)))
	slices.SortStableFunc(cases, func(a, b course.Case) int { return len(a.Last().Input) - len(b.Last().Input) })
	return cases, err
}

// expose looks for an input on which a mutant fails all by itself, and not just
// by being slower.
func (v *verifier) expose(ctx context.Context, m *mutant, inputs []course.Case) error {
	for range 3 {
		trial, err := firstFailure(ctx, m.Solution, inputs)
		if trial == nil {
			return err
		}
		c := trial.Case
		inputs = inputs[1+slices.IndexFunc(inputs, func(other course.Case) bool { return &other.Last().Input[0] == &c.Last().Input[0] }):]
		if trial.Verdict == grader.Slow && c.Size > v.largestUnlimited() {
			return nil
		}
		c.StepLimit = 0
		if trial, err = firstFailure(ctx, m.Solution, []course.Case{c}); err != nil || trial != nil {
			m.matters = &c
			return err
		}
	}
	return nil
}

// largestUnlimited returns the largest size at which even a slow solution must answer.
func (v *verifier) largestUnlimited() (largest int) {
	for _, group := range v.e.Groups {
		if !group.Speed {
			largest = slices.Max(append([]int{largest}, group.Sizes...))
		}
	}
	return largest
}

func (v *verifier) listSurvivors(file course.File, total int, survivors []*mutant) {
	// One input often exposes several, and is to be added once.
	var inputs []course.Case
	exposed, harmless := map[string]string{}, ""
	for _, m := range survivors {
		if m.matters == nil {
			harmless += "\n" + m.describe(file.Text)
			continue
		}
		if exposed[string(m.matters.Last().Input)] == "" {
			inputs = append(inputs, *m.matters)
		}
		exposed[string(m.matters.Last().Input)] += "\n" + m.describe(file.Text)
	}
	for _, c := range inputs {
		remedy := suggestCase(v.e, c)
		if v.e.KindName == "tests" {
			remedy = fmt.Sprintf("Only the shown test %s catches it, which gives no points; add a hidden one like it.", c.Name)
		}
		v.problem("%s: no hidden case catches a fault that changes an answer:%s\n%s", file.Path, exposed[string(c.Last().Input)], remedy)
	}
	switch {
	case total == 0:
		v.note("%s: it has no operator, number or statement in which to make a small fault", file.Path)
		return
	case harmless != "" && v.e.Generator == nil:
		harmless = " No test catches these, and there is no generator to try them further, so look at each by hand:" + harmless
	case harmless != "":
		harmless = " For these, no input was found where it matters:" + harmless
	}
	v.note("%s: the hidden cases catch %d of %s.%s", file.Path, total-len(survivors), text.Count(total, "small fault"), harmless)
}

// describe shows the line that the edit changes, before and after.
func (e edit) describe(source string) string {
	start := strings.LastIndexByte(source[:e.start], '\n') + 1
	line := func(rest string) string {
		first, _, _ := strings.Cut(rest, "\n")
		return text.Clip(strings.TrimSpace(first), 100)
	}
	after := line(source[start:e.start] + e.with + source[e.end:])
	if after == "" || after == "pass" {
		after = "left out"
	}
	return fmt.Sprintf("  line %d: %s  →  %s", 1+strings.Count(source[:start], "\n"), line(source[start:]), after)
}
