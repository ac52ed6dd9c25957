package grader

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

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

// maxStopped is how many time limits a partial group may spend on cases that are stopped at a limit.
const maxStopped = 8

// giveUp returns how far the trial goes towards skipping the rest of its group, which 1 does.
// A wrong answer costs nothing to go on from, and the other cases say more about it. In a
// partial group every case counts, so only a limit does, by the time that it takes to reach.
func (t Trial) giveUp() float64 {
	s := t.solution
	switch i := s.Exercise.GroupIndex(t.Case.Group); {
	case t.Verdict == Pass || t.Verdict == Wrong:
		return 0
	case !s.Exercise.Kind.HasInputs() && (t.Verdict == Crash || t.Verdict == Todo): // as a test runner does
		return 0
	case i < 0 || !s.Exercise.Groups[i].Partial:
		return 1
	case t.Verdict == Slow && t.Outcome.End == run.OutOfSteps && t.Case.StepLimit > 0:
		return min(1, float64(t.Case.StepLimit)/float64(s.limits().Ceiling(s.Lang(), t.Case))) / maxStopped
	case t.Verdict == Slow || t.Verdict == Memory || t.Verdict == Output:
		return 1.0 / maxStopped
	}
	return 0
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
