package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

const (
	maxMutants = 200 // of one reference
	// mutantSteps is the least step limit for a mutant, many of which loop for ever.
	mutantSteps = 100_000
)

// A mutant is a reference with one small fault.
type mutant struct {
	change   string
	failure  *grader.Trial // on a case that gives points
	exposure *course.Case  // another on which it goes wrong
}

// checkMutants makes small faults in the references, and looks for those that
// no case with points catches.
func (v *verifier) checkMutants(ctx context.Context) error {
	for _, l := range v.languages {
		reference, ok := v.e.References.In(l.Name)
		if !ok || !v.options.Mutate || l.Authoring.Edits == nil {
			continue
		}
		for index := range reference.All() {
			if err := v.mutate(ctx, l, reference, index); err != nil {
				return err
			}
		}
	}
	return nil
}

// mutate changes one of a reference's files.
func (v *verifier) mutate(ctx context.Context, l *language, reference course.File, index int) error {
	file := reference.All()[index]
	edits, err := l.Authoring.Edits(file.Text, v.g.Evaluator(ctx, l.Language, time.Minute))
	if err != nil {
		return fmt.Errorf("%s could not be mutated: %w", file.Path, err)
	}
	slices.SortStableFunc(edits, func(a, b lang.Edit) int { return a.Start - b.Start })
	edits = spreadOut(edits, maxMutants)
	submissions := make([]grader.Submission, len(edits))
	for i, edit := range edits {
		submissions[i] = grader.FromFile(v.e, reference)
		submissions[i].Files[index].Text = file.Text[:edit.Start] + edit.With + file.Text[edit.End:]
	}
	solutions, err := authoring.BuildAll(ctx, v.g, submissions)
	if err != nil {
		return err
	}
	defer authoring.CloseAll(solutions...)
	others, err := v.otherInputs(ctx, l)
	if err != nil {
		return err
	}
	graded, mutants := v.withStepLimits(l, lists.Filter(l.seeds[0], v.givesPoints)), make([]mutant, len(edits))
	if err := parallel.Each(ctx, len(edits), func(ctx context.Context, i int) (err error) {
		m := &mutants[i]
		if m.failure, err = authoring.FirstFailure(ctx, solutions[i], graded); m.failure == nil && err == nil {
			if broken, err := solutions[i].BrokenRules(ctx); err != nil || len(broken) > 0 {
				m.failure = &grader.Trial{Verdict: grader.Rule}
				return err
			}
			m.change = l.describeEdit(file, edits[i])
			m.exposure, err = v.expose(ctx, solutions[i], others)
		}
		return err
	}); err != nil {
		return err
	}
	v.listSurvivors(file, lists.Filter(mutants, func(m mutant) bool { return m.failure == nil || m.failure.Verdict != grader.Build }))
	return nil
}

func (v *verifier) withStepLimits(l *language, cases []course.Case) []course.Case {
	for i, c := range cases {
		if c.StepLimit == 0 {
			cases[i].StepLimit = v.e.StepLimit(l.Name, c, mutantSteps)
		}
	}
	return cases
}

// otherInputs returns the examples, two seeds' samples and the further seeds' cases, the shortest first.
func (v *verifier) otherInputs(ctx context.Context, l *language) ([]course.Case, error) {
	cases := slices.Concat(l.fresh[1:]...)
	for n := range int64(2) {
		samples, err := v.g.WithSeed(v.g.Seed+n).Samples(ctx, v.e, l.Name)
		if err != nil && !course.IsFault(err) {
			return nil, err
		}
		cases = append(cases, samples...)
	}
	slices.SortStableFunc(cases, func(a, b course.Case) int { return len(a.Inputs()) - len(b.Inputs()) })
	return v.withStepLimits(l, lists.Filter(cases, firstSight())), nil
}

// expose looks for an input on which a mutant fails all by itself, and not just
// by being slower.
func (v *verifier) expose(ctx context.Context, s *grader.Solution, inputs []course.Case) (*course.Case, error) {
	for range 3 {
		trial, err := authoring.FirstFailure(ctx, s, inputs)
		if trial == nil || trial.Verdict == grader.Slow && trial.Case.Size > v.largestUnlimited() {
			return nil, err
		}
		c := trial.Case
		c.StepLimit = 0
		whole := c
		c.Calls = c.Calls[:trial.Index+1]
		if trial, err = authoring.FirstFailure(ctx, s, []course.Case{c}); err != nil || trial != nil {
			return &c, err
		}
		inputs = inputs[1+slices.IndexFunc(inputs, func(other course.Case) bool { return other.Inputs() == whole.Inputs() }):]
	}
	return nil, nil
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

func (v *verifier) listSurvivors(file course.File, mutants []mutant) {
	survivors := lists.Filter(mutants, func(m mutant) bool { return m.failure == nil })
	// One input often exposes several, and is to be added once.
	var remedies []string
	exposed, harmless := map[string]string{}, ""
	for _, m := range survivors {
		if m.exposure == nil {
			harmless += m.change
			continue
		}
		remedy := v.suggestCase(*m.exposure)
		if exposed[remedy] == "" {
			remedies = append(remedies, remedy)
		}
		exposed[remedy] += m.change
	}
	for _, remedy := range remedies {
		v.problem("%s: no hidden case catches a fault that changes an answer:%s\n%s", file.Path, exposed[remedy], remedy)
	}
	switch {
	case len(mutants) == 0:
		v.note("%s: it has no operator, number or statement in which to make a small fault", file.Path)
		return
	case harmless != "" && v.e.Generator == nil:
		harmless = " No test catches these, and there is no generator to try them further, so look at each by hand:" + harmless
	case harmless != "":
		harmless = " For these, no input was found where it matters:" + harmless
	}
	v.note("%s: the hidden cases catch %d of %s.%s", file.Path, len(mutants)-len(survivors), text.Count(len(mutants), "small fault"), harmless)
}

// describeEdit shows the line that an edit changes, before and after, on a new line.
func (l *language) describeEdit(file course.File, e lang.Edit) string {
	source := file.Text
	start := strings.LastIndexByte(source[:e.Start], '\n') + 1
	line := func(rest string) string {
		first, _, _ := strings.Cut(rest, "\n")
		return text.Clip(strings.TrimSpace(first), 100)
	}
	after := line(source[start:e.Start] + e.With + source[e.End:])
	if after == "" || after == l.Authoring.EmptyStatement {
		after = "left out"
	}
	var at grader.Place
	at.Cell, at.Line = file.Locate(1 + strings.Count(source[:start], "\n"))
	return fmt.Sprintf("\n  %s: %s  →  %s", at, line(source[start:]), after)
}
