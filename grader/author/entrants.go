package author

import (
	"context"
	"fmt"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

// A finding is how one entrant fared, on all seeds.
type finding struct {
	Row
	problem string
	timed   bool
	retune  string // a speed group that other sizes or another min_steps might mend
}

// checkEntrants fills the table.
func (v *verifier) checkEntrants(ctx context.Context) error {
	for _, group := range v.e.Groups {
		v.Groups = append(v.Groups, group.Name)
	}
	for _, b := range v.benches {
		findings := make([]finding, len(b.entrants))
		if err := grader.Each(ctx, len(findings), func(ctx context.Context, i int) error {
			return v.examine(ctx, b, b.entrants[i], &findings[i])
		}); err != nil {
			return err
		}
		for _, f := range findings {
			if f.Unexpected = f.problem != ""; f.Unexpected {
				v.problem("%s", f.problem)
			}
			v.Rows, v.timed = append(v.Rows, f.Row), v.timed || f.timed
		}
	}
	return nil
}

func (v *verifier) examine(ctx context.Context, b *bench, en *entrant, f *finding) error {
	result, err := score(ctx, en.Solution, b.rounds[0])
	if err != nil {
		return err
	}
	f.Row = Row{Name: en.name, Language: b.language, Score: result.Score, Max: result.Max}
	for _, group := range result.Groups {
		f.Cells = append(f.Cells, Cell{Verdict: group.Verdict})
	}
	complaint, about := v.complain(en, result)
	if complaint == "" {
		return nil
	}
	cases := b.rounds[0]
	if about != "" {
		cases = inGroup(cases, about)
	}
	trial, err := firstFailure(ctx, en.Solution, cases)
	f.problem = en.Path + " " + complaint + describe(trial, en.Path)
	return err
}

// complain says what is not as it must be in a result, and in which group.
func (v *verifier) complain(en *entrant, result grader.Result) (complaint, group string) {
	switch {
	case en.want == "":
		return stubComplaint(result), ""
	case result.Verdict == grader.Pass && en.want != grader.Pass:
		return fmt.Sprintf("must get %q, but passes every test; add a case that catches it to %s", en.want, v.e.TestsPath()), ""
	case result.Verdict != en.want:
		return fmt.Sprintf("must get %q, but gets %q", en.want, result.Verdict), ""
	case en.want != grader.Pass && result.Score == result.Max && result.Max > 0:
		return "wins every point, as it fails only where none is given; add a case that catches it to " + v.e.TestsPath(), ""
	case en.want == grader.Slow && slices.ContainsFunc(v.e.Groups, func(g course.Group) bool { return g.Speed }):
		for i, group := range v.e.Groups {
			if verdict := result.Groups[i].Verdict; !group.Speed && verdict != grader.Pass {
				return fmt.Sprintf("is right but slow, so it must win the group %q, but gets %q there", group.Name, verdict), group.Name
			}
		}
	}
	return "", ""
}

func stubComplaint(result grader.Result) string {
	won := slices.IndexFunc(result.Groups, func(g grader.GroupResult) bool { return g.Score > 0 })
	switch {
	case result.Verdict == grader.Build:
		return "does not build, and a stub must"
	case won >= 0:
		return fmt.Sprintf("is the stub, yet wins the group %q; take the solution out of it, or add a case that it fails", result.Groups[won].Name)
	}
	return ""
}
