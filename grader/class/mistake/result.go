package mistake

import (
	"example.com/etude/grader"
	"example.com/etude/grader/text"
)

// Of returns all of a result's mistakes: those that Find has left in it, and those
// that its faults tell of.
func Of(r grader.Result) []grader.Mistake {
	mistakes := r.Mistakes
	if len(mistakes) == 0 {
		mistakes = ofCases(r)
	}
	if len(r.Faults) > 0 && r.Verdict != grader.Pass {
		mistakes = append([]grader.Mistake{ofFault(r)}, mistakes...)
	}
	return mistakes
}

// ofFault describes a solution that does not build, or breaks a rule.
func ofFault(r grader.Result) grader.Mistake {
	fault := r.Faults[0]
	m := grader.Mistake{Verdict: grader.Build, Title: generalize(fault.Text), Exact: firstLine(fault.Text)}
	if r.Verdict != grader.Build {
		m.Verdict, m.Title = grader.Rule, m.Exact
	}
	if m.Key = key(r.ID, m.Verdict, m.Title); fault.Place.Line > 0 {
		m.Example = &grader.Detail{Places: []grader.Place{fault.Place}}
	}
	return m
}

// ofCases describes a result that was stored without its mistakes, by the cases that
// fail. Nothing is known of a crash on a hidden case, so that one joins no group.
func ofCases(r grader.Result) []grader.Mistake {
	first := r.FirstFailure()
	if first == nil || r.Verdict == grader.Pass {
		return nil
	}
	var failed, crashes []string
	for _, c := range r.Cases {
		if c.Failed() {
			failed = append(failed, c.Group+": "+c.Name)
		}
		if c.Verdict == grader.Crash && c.Detail != nil {
			crashes = append(crashes, generalize(c.Message))
		} else if c.Verdict == grader.Crash {
			return nil
		}
	}
	title := "Fails " + failed[0]
	if len(failed) > 1 {
		title += " and " + text.Count(len(failed)-1, "other case")
	}
	if len(crashes) > 0 {
		title += "; " + crashes[0]
	}
	return []grader.Mistake{{Key: key(r.ID, first.Verdict, failed, crashes), Verdict: first.Verdict, Title: title}}
}
