package mistake

import (
	"math"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/run"
	"example.com/etude/grader/sandbox"
)

// slow describes a solution whose only failures are for time.
func (s subject) slow() finding {
	stopped, passed := where(s.trials, isFailure), where(s.trials, isPass)
	f := finding{example: smallest(stopped)}
	// Where the reference takes no more than on an input that passed, size is not the trouble.
	stuck := slices.ContainsFunc(passed, func(t grader.Trial) bool { return t.Case.Steps >= f.example.Case.Steps })
	switch scope := s.scope(stopped, passed); {
	case f.example.Outcome.Stop == sandbox.Asleep:
		f.title = "Sleeps or waits too long"
	case len(passed) == 0 || scope.narrow || !s.Exercise.Kind.HasInputs():
		f.title = "Does not finish " + scope.words
	case explodes(s.trials):
		f.title = "Too slow: its steps explode as the input grows"
	case stuck && f.example.Case.StepLimit == 0 && f.example.Case.Steps > 0:
		f.title = "Does not finish " + scope.words
	case slices.ContainsFunc(stopped, func(t grader.Trial) bool { return t.Case.StepLimit == 0 && t.Case.Size == 0 }):
		f.title = "Too slow, also outside the tests of speed"
	default:
		f.title = "Too slow on large inputs"
	}
	return f
}

// explodes reports whether the steps outgrow the reference's by more than the cube of
// the size. Sizes are few and far apart, so a finer law would part solutions by chance.
func explodes(trials []grader.Trial) bool {
	const cube = 3
	// By size: the most steps, and the reference's on that input.
	most := map[int]grader.Trial{}
	for _, t := range trials {
		if counted := isPass(t) || t.Outcome.End == run.OutOfSteps; counted && t.Case.Size > 2 && t.Case.Steps > 0 && t.Outcome.Steps > most[t.Case.Size].Outcome.Steps {
			most[t.Case.Size] = t
		}
	}
	excess := func(t grader.Trial) float64 { return max(1, float64(t.Outcome.Steps)/float64(t.Case.Steps)) }
	for small, a := range most {
		for large, b := range most {
			if rise := excess(b) / excess(a); isPass(a) && large > small && rise > 8 && rise > math.Pow(float64(large)/float64(small), cube) {
				return true
			}
		}
	}
	return false
}
