package advice

import (
	"slices"

	"example.com/etude/grader/cases"
)

// dropCalls drops runs of an object's calls, ever shorter, for as long as what is left
// fails. The first call stays, as it makes the object, and so does the one that fails.
func (s *search) dropCalls() {
	for run := max(1, s.best().Index/2); run > 0 && !s.exhausted(); {
		before := s.best().Index
		for from := before - run; from >= 1; from = min(from-max(1, run/2), s.best().Index-run) {
			list := s.best().Case
			list.Calls = slices.Concat(list.Calls[:from], list.Calls[from+run:])
			list.Calls[len(list.Calls)-1].Want = nil // so that it is solved again
			s.try(list, cases.Measure.Compare)
		}
		if run > 1 || s.best().Index == before {
			run /= 2
		}
	}
}
