package author

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/parallel"
)

// An examination tries one entrant on all seeds, up to its first problem.
type examination struct {
	*verifier
	*entrant
	reference *cases.Reference
	rounds    [][]course.Case

	found  string
	timed  bool
	retune string // a speed group that other sizes or another min_steps might mend
}

// checkEntrants fills the table.
func (v *verifier) checkEntrants(ctx context.Context) error {
	for _, group := range v.e.Groups {
		v.Groups = append(v.Groups, group.Name)
	}
	var all []*examination
	for _, b := range v.benches {
		for _, en := range b.entrants {
			all = append(all, &examination{verifier: v, entrant: en, reference: b.reference, rounds: b.rounds})
		}
	}
	if err := parallel.Each(ctx, len(all), func(ctx context.Context, i int) error { return all[i].examine(ctx) }); err != nil {
		return err
	}
	for _, x := range all {
		if x.row.Unexpected = x.found != ""; x.row.Unexpected {
			v.problem("%s %s", x.Entry().Path, x.found)
		}
		v.Rows, v.timed = append(v.Rows, x.row), v.timed || x.timed
	}
	for i, group := range v.e.Groups {
		if slices.ContainsFunc(all, func(x *examination) bool { return x.retune == group.Name }) {
			if err := v.propose(ctx, i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (x *examination) examine(ctx context.Context) error {
	result, roomy, err := x.grade(ctx)
	if err != nil {
		return err
	}
	x.result = result
	x.row = Row{Name: x.name, Language: x.Language, Score: result.Score, Max: result.Max}
	for _, group := range result.Groups {
		x.row.Cells = append(x.row.Cells, Cell{Verdict: group.Verdict})
	}
	for i, c := range result.Cases {
		if x.isRight() && c.Verdict == grader.Pass {
			x.use(x.rounds[0][i], c.Steps)
		}
	}
	switch complaint, group := x.complain(x.entrant, result); {
	case complaint != "":
		return x.explain(ctx, complaint, group)
	case x.isRight():
		return x.checkMargins(ctx, roomy)
	case x.want != "":
		return x.checkCaught(ctx, result)
	}
	return nil
}

// grade grades the entrant on the course's own seed. What passes under a third
// of each limit is roomy, and need not run again under the whole.
func (x *examination) grade(ctx context.Context) (result grader.Result, roomy bool, err error) {
	if x.want == grader.Pass {
		if result, err = score(ctx, x.tight, scaleCases(x.rounds[0], 1.0/margin)); err != nil || result.Verdict == grader.Pass {
			return result, true, err
		}
	}
	result, err = score(ctx, x.Solution, x.rounds[0])
	return result, false, err
}

// explain adds to a complaint the first failure, in the group if one is named.
func (x *examination) explain(ctx context.Context, complaint, group string) error {
	cases := x.rounds[0]
	if group != "" {
		cases = course.InGroup(cases, group)
	}
	trial, err := firstFailure(ctx, x.Solution, cases)
	x.found = complaint + describe(trial, x.Entry().Path)
	switch {
	case trial != nil && x.isRight():
		x.blame(trial)
		if alone, err := firstFailure(ctx, x.Solution, []course.Case{trial.Case}); alone == nil && err == nil {
			x.found += "\nThat case passes alone, so something is kept between calls, such as a global memo."
		}
	case trial == nil && x.want == grader.Slow:
		for _, group := range x.e.Groups {
			if group.Speed && isCounted(x.Language) {
				x.retune = group.Name
			}
		}
	}
	return err
}

// checkCaught makes sure that it is not luck that costs a wrong attempt points.
func (x *examination) checkCaught(ctx context.Context, result grader.Result) error {
	var lucky *course.Case
	for i, c := range result.Cases {
		if !c.Failed() || x.isWorthless(x.rounds[0][i]) {
			continue
		}
		if !x.isGenerated(x.rounds[0][i]) {
			return nil
		}
		lucky = cmp.Or(lucky, &x.rounds[0][i])
	}
	for round := 1; round < len(x.rounds) && lucky != nil; round++ {
		trial, err := firstFailure(ctx, x.Solution, slices.DeleteFunc(x.wholeRound(round), x.isWorthless))
		if err != nil {
			return err
		}
		if trial == nil {
			x.found = fmt.Sprintf("is caught only by luck, and wins every point%s\n%s", x.onSeed(round), suggestCase(x.e, *lucky))
			break
		}
	}
	return nil
}

// wholeRound returns a seed's cases with the written ones among them.
func (x *examination) wholeRound(round int) []course.Case {
	cases, drawn := slices.Clone(x.rounds[0]), x.rounds[round]
	for i, c := range cases {
		if round > 0 && len(drawn) > 0 && x.isGenerated(c) {
			cases[i], drawn = drawn[0], drawn[1:]
		}
	}
	return cases
}

// complain says what is not as it must be in a result, and in which group.
func (v *verifier) complain(en *entrant, result grader.Result) (complaint, group string) {
	switch {
	case en.want == "":
		return stubComplaint(result), ""
	case result.Verdict == grader.Pass && en.want == grader.Slow:
		return `must get "slow", but passes every test; it takes a group with speed = true and inputs that are large enough`, ""
	case result.Verdict == grader.Pass && en.want != grader.Pass:
		return fmt.Sprintf("must get %q, but passes every test; add a case that catches it to %s", en.want, v.e.TestsPath()), ""
	case result.Verdict != en.want:
		return fmt.Sprintf("must get %q, but gets %q", en.want, result.Verdict), ""
	case en.want != grader.Pass && result.Score == result.Max && result.Max > 0:
		return "wins every point, as it fails only where none is given; add a case that catches it to " + v.e.TestsPath(), ""
	case en.want == grader.Slow && v.e.HasSpeedGroup():
		for i, group := range v.e.Groups {
			if verdict := result.Groups[i].Verdict; !group.Speed && verdict != grader.Pass {
				return fmt.Sprintf("is right but slow, so it must win the group %q, but gets %q there; keep large inputs for a speed group", group.Name, verdict), group.Name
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
