package grader

import (
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// A skipper adds up the weights of the failures of each function in each group. Once
// they come to 1, the rest of those cases are skipped.
type skipper map[groupAndFunction]float64

type groupAndFunction struct {
	group    string
	function int
}

func (s skipper) skips(c course.Case) bool { return s[groupAndFunction{c.Group, c.Subject()}] >= 1 }

func (s skipper) add(t Trial) { s[groupAndFunction{t.Case.Group, t.Case.Subject()}] += t.skipWeight() }

// maxStopped is how many time limits a partial group may spend on cases that are stopped at a limit.
const maxStopped = 8

// skipWeight is from 0 to 1. A wrong answer costs nothing to go on from, and the other cases say more
// about it. In a partial group every case counts, so only a limit has weight: the time that it takes to reach.
func (t Trial) skipWeight() float64 {
	s := t.solution
	switch {
	case t.Verdict == Pass || t.Verdict == Wrong:
		return 0
	case !s.Exercise.Kind.HasInputs() && (t.Verdict == Crash || t.Verdict == Todo): // a test runner goes on too
		return 0
	case !s.Exercise.GroupOf(t.Case).Partial:
		return 1
	case t.Verdict == Slow && t.Outcome.End == run.OutOfSteps && t.Case.StepLimit > 0:
		return min(1, float64(t.Case.StepLimit)/float64(s.limits().Ceiling(s.Lang(), t.Case))) / maxStopped
	case t.Verdict == Slow || t.Verdict == Memory || t.Verdict == Output:
		return 1.0 / maxStopped
	}
	return 0
}
