package grader

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// Score runs the cases in order, judges each, and adds up the points.
func (s *Solution) Score(ctx context.Context, solved []course.Case) (Result, error) {
	trials, err := s.tryAll(ctx, solved)
	if err != nil {
		return Result{}, err
	}
	return s.score(ctx, trials)
}

// score makes a result of what tryAll returns.
func (s *Solution) score(ctx context.Context, trials []Trial) (Result, error) {
	result := s.EmptyResult(Pass, "")
	for _, trial := range trials {
		switch {
		case trial.isUnbuilt() && trial.mayBeShown():
			return s.unbuilt(trial.Outcome.Faults), nil
		case trial.isUnbuilt():
			return s.explainUnbuilt(ctx)
		}
		if result.record(trial); trial.Outcome.AtStart {
			result.loseAll(trial.Verdict)
		}
	}
	if err := s.applyRules(ctx, &result); err != nil {
		return Result{}, err
	}
	result.addUp(s.Exercise)
	return result, nil
}

// record adds a trial to the result. The first failure of a group is its verdict.
func (r *Result) record(t Trial) {
	c := t.result()
	r.Cases, r.doubtful = append(r.Cases, c), r.doubtful || t.isDoubtful()
	if c.Verdict == Skipped && !t.solution.Exercise.Kind.HasInputs() {
		r.TestsNotRun++
	}
	i := t.solution.Exercise.GroupIndex(t.Case.Group)
	if i < 0 {
		return
	}
	group := &r.Groups[i]
	if c.Failed() && group.Verdict == Pass {
		group.Verdict = c.Verdict
	}
	if t.solution.Exercise.Groups[i].Partial {
		if group.Cases++; c.Verdict == Pass {
			group.Passed++
		}
	}
}

// earned returns the group's score. Where it pays for a failed example, that counts as one more case.
func (g GroupResult) earned() course.Points {
	if g.Verdict == Pass {
		return g.Max
	}
	return g.Max * course.Points(g.Passed) / course.Points(max(g.Cases, g.Passed+1))
}

// lose takes all of a group's points, also those of the cases that it has passed.
func (g *GroupResult) lose(verdict Verdict) { g.Verdict, g.Cases, g.Passed = verdict, 0, 0 }

func (r *Result) loseAll(verdict Verdict) {
	for i := range r.Groups {
		r.Groups[i].lose(verdict)
	}
}

// addUp gives the result its score and its verdict, so that full marks and Pass go together.
func (r *Result) addUp(e *course.Exercise) {
	failedExample := false
	for _, c := range r.Cases {
		if c.Failed() && c.Group == course.ExampleGroup {
			failedExample = true
			r.chargeExample(e, c.Verdict, c.Function)
		}
	}
	for i, group := range r.Groups {
		r.Groups[i].Score = group.earned()
		r.Score += r.Groups[i].Score
	}
	// A group that is worth nothing fails nobody who has won all the others.
	costsByRule := func(g GroupResult) bool { return g.Verdict == Rule && (g.Max > 0 || r.Max == 0) }
	if slices.ContainsFunc(r.Groups, costsByRule) {
		r.Verdict, r.Message = Rule, r.Faults[0].String()
	} else if first := r.FirstFailure(); first != nil && (r.Score < r.Max || r.Max == 0 || failedExample) {
		r.Verdict, r.Message = first.Verdict, first.Message
	}
}

// chargeExample makes a failed example cost the cheapest group of its sort, speed or
// not, unless one of those is lost already. That is a group of its function, if one has points.
func (r *Result) chargeExample(e *course.Exercise, verdict Verdict, function string) {
	paysFor := func(g course.Group) bool { return g.Points > 0 && slices.Contains(g.Calls, function) }
	hasOwn := slices.ContainsFunc(e.Groups, paysFor)
	var paying, alike []*GroupResult
	for i, group := range e.Groups {
		if group.Points == 0 || hasOwn && !paysFor(group) {
			continue
		}
		if paying = append(paying, &r.Groups[i]); group.Speed == (verdict == Slow) {
			alike = append(alike, &r.Groups[i])
		}
	}
	if len(alike) == 0 {
		alike = paying
	}
	if len(alike) > 0 && !slices.ContainsFunc(alike, func(g *GroupResult) bool { return g.Verdict != Pass }) {
		slices.MinFunc(alike, func(a, b *GroupResult) int { return cmp.Compare(a.Max, b.Max) }).Verdict = verdict
	}
}

// foldRepeats makes one line of the repeated cases of each size.
func foldRepeats(results []CaseResult, solved []course.Case) []CaseResult {
	lines := make([]CaseResult, 0, len(results))
	for first, end := 0, 1; first < len(results); first, end = end, end+1 {
		line, c := results[first], solved[first]
		for ; c.Repeated && end < len(results) && solved[end].Repeated && solved[end].Group == c.Group && solved[end].Size == c.Size; end++ {
			if next := results[end]; line.Verdict == Pass && (next.Failed() || next.Steps > line.Steps) {
				line = next
			}
		}
		if end-first > 1 {
			line.Name, line.Inputs = fmt.Sprintf("size %s, %s", text.Number(c.Size), text.Count(end-first, "input")), end-first
		}
		lines = append(lines, line)
	}
	return lines
}
