package grader

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// record adds a trial to the result. The first failure of a group is its verdict.
func (r *Result) record(t Trial) {
	c := t.result()
	r.Cases, r.doubtful = append(r.Cases, c), r.doubtful || t.isDoubtful()
	if i := t.solution.Exercise.GroupIndex(t.Case.Group); c.Failed() && i >= 0 && r.Groups[i].Verdict == Pass {
		r.Groups[i].Verdict = c.Verdict
	}
}

func (r *Result) loseAll(verdict Verdict) {
	for i := range r.Groups {
		r.Groups[i].Verdict = verdict
	}
}

// addUp gives the result its score and its verdict, so that full marks and Pass go together.
func (r *Result) addUp(e *course.Exercise) {
	failedExample := false
	for _, c := range r.Cases {
		if c.Failed() && c.Group == course.ExampleGroup {
			failedExample = true
			r.chargeExample(e, c.Verdict)
		}
	}
	for i, group := range r.Groups {
		if group.Verdict == Pass {
			r.Groups[i].Score = group.Max
			r.Score += group.Max
		}
	}
	// A group that is worth nothing fails nobody who has won all the others.
	if first := r.FirstFailure(); first != nil && (r.Score < r.Max || r.Max == 0 || failedExample) {
		r.Verdict, r.Message = first.Verdict, first.Message
	}
}

// chargeExample makes a failed example cost the cheapest group of its sort, speed or
// not, unless one of those is lost already.
func (r *Result) chargeExample(e *course.Exercise, verdict Verdict) {
	var paying, alike []*GroupResult
	for i, group := range e.Groups {
		if group.Points == 0 {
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
