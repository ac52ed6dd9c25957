// Package authoring holds what the author's commands share: the choice of exercises,
// and the running of an exercise's known solutions.
package authoring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
)

// Unwritten starts what a new exercise has in place of a statement.
const Unwritten = "TODO: "

// ChooseIDs checks what the user asked for, without loading what is there.
func ChooseIDs(c *course.Course, asked []string) (ids []string, err error) {
	switch {
	case c.Pack:
		return nil, errors.New("this is a pack, which has no references or hidden tests; work in the course that it was made from")
	case len(c.IDs) == 0:
		return nil, errors.New("the course has no exercise yet; `etude new` starts one")
	case len(asked) == 0:
		return c.IDs, nil
	}
	for _, id := range asked {
		if id = course.IDOf(id); !c.Has(id) {
			_, err := c.Exercise(id)
			return nil, err
		}
		ids = append(ids, id)
	}
	return lists.Distinct(ids), nil
}

// Languages returns the exercise's languages, or only the one chosen.
func Languages(e *course.Exercise, chosen string) []string {
	return lists.Filter(e.Languages, func(l string) bool { return chosen == "" || l == chosen })
}

// Installed is Languages without those that are neither main nor chosen, and cannot be
// run here. Of each of them it tells why.
func Installed(ctx context.Context, g *grader.Grader, e *course.Exercise, chosen string) (names, lacking []string) {
	for _, name := range Languages(e, chosen) {
		if name != chosen && !slices.Contains(course.MainLanguages(e.Languages), name) {
			if _, err := g.Runner.Builder(e.Course.Lang(name)).Toolchain(ctx); err != nil {
				lacking = append(lacking, fmt.Sprintf("%s, as %v", name, err))
				continue
			}
		}
		names = append(names, name)
	}
	return names, lacking
}

// StubName is that of the stub among the candidates.
const StubName = "stub"

// A Candidate is the reference, the stub or an attempt, in one language.
type Candidate struct {
	*grader.Solution
	Name, Advice string
	Want         grader.Verdict // empty for the stub
	// Tight is the same under tighter limits, where those were asked for and it IsRight.
	Tight *grader.Solution
}

// IsRight reports whether its answers must be right, however slowly they come.
func (c *Candidate) IsRight() bool { return c.Want == grader.Pass || c.Want == grader.Slow }

// Close ends its processes and frees its files.
func (c *Candidate) Close() { CloseAll(c.Solution, c.Tight) }

// Build builds the candidates in a language, the reference first. The caller must close them.
func Build(ctx context.Context, g *grader.Grader, e *course.Exercise, language string, attempts []course.Attempt, tight *course.Limits) ([]*Candidate, error) {
	var candidates []*Candidate
	var submissions []grader.Submission
	var targets []**grader.Solution
	own := []course.Attempt{{Name: "reference", Verdict: string(grader.Pass), Files: e.References}, {Name: StubName, Files: e.Stubs}}
	for _, attempt := range append(own, attempts...) {
		file, ok := attempt.Files.In(language)
		if !ok {
			continue
		}
		c, s := &Candidate{Name: attempt.Name, Advice: attempt.Advice, Want: grader.Verdict(attempt.Verdict)}, grader.FromFile(e, file)
		candidates, submissions, targets = append(candidates, c), append(submissions, s), append(targets, &c.Solution)
		if tight != nil && c.IsRight() {
			s.Limits = *tight
			submissions, targets = append(submissions, s), append(targets, &c.Tight)
		}
	}
	solutions, err := BuildAll(ctx, g, submissions)
	for i, solution := range solutions {
		*targets[i] = solution
	}
	return candidates, err
}

// BuildAll builds all of the submissions or none.
func BuildAll(ctx context.Context, g *grader.Grader, submissions []grader.Submission) ([]*grader.Solution, error) {
	solutions, failures := g.BuildAll(ctx, submissions)
	if err := cmp.Or(failures...); err != nil {
		CloseAll(solutions...)
		return nil, err
	}
	return solutions, nil
}

// CloseAll closes those that are not nil.
func CloseAll(solutions ...*grader.Solution) {
	for _, solution := range solutions {
		if solution != nil {
			solution.Close()
		}
	}
}

// Score grades a solution on the cases, and leaves it ready for a fresh start.
func Score(ctx context.Context, s *grader.Solution, cases []course.Case) (grader.Result, error) {
	defer s.Restart()
	return s.Score(ctx, cases)
}

// FirstFailure returns the first trial that does not pass, or nil.
func FirstFailure(ctx context.Context, s *grader.Solution, cases []course.Case) (*grader.Trial, error) {
	defer s.Restart()
	for _, c := range cases {
		if trial, err := s.Try(ctx, c); err != nil {
			return nil, err
		} else if trial.Verdict != grader.Pass {
			return &trial, nil
		}
	}
	return nil, nil
}

// StubComplaint says what is wrong with a stub's result, after the stub's path.
func StubComplaint(e *course.Exercise, language string, result grader.Result) string {
	won := slices.IndexFunc(result.Groups, func(g grader.GroupResult) bool { return g.Score > 0 && g.Verdict == grader.Pass })
	_, hasReference := e.References.In(language)
	switch {
	case result.Verdict == grader.Build && !hasReference: // nothing else could show that the toolchain works
		return "does not build, and must, since there is no reference in its language"
	case won >= 0:
		return fmt.Sprintf("is the stub, yet wins the group %q; take the solution out of it, or add a case that it fails", result.Groups[won].Name)
	}
	return ""
}

// ListFaults writes each on a new line.
func ListFaults(faults []grader.Fault) (lines string) {
	for _, fault := range faults {
		lines += "\n" + fault.String()
	}
	return lines
}

// CaseName names a case for the author.
func CaseName(c course.Case) string {
	if c.IsExample() {
		return fmt.Sprintf("%q", c.Name)
	}
	return fmt.Sprintf("%q in the group %q", c.Name, c.Group)
}

// WrittenSizes returns a group's sizes as tests.toml has them, before repeat.
func WrittenSizes(group course.Group) (sizes []int) {
	for same := range slices.Chunk(group.Sizes, max(1, group.Repeat)) {
		sizes = append(sizes, same[0])
	}
	return sizes
}
