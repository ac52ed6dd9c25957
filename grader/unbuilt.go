package grader

import (
	"cmp"
	"context"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// isRejected reports whether the build has failed for a reason that needs no wait for
// the reference. A fault with no place may be that of the course's test files.
func (s *Solution) isRejected() bool {
	faults := slices.Concat(s.build.Shown.Faults, s.build.Hidden.Faults)
	return len(faults) > 0 && (s.Exercise.Kind.HasInputs() || len(faults[0].Places) > 0)
}

// explainUnbuilt finds why the solution does not build or load, from a build
// and a process that hold nothing hidden.
func (s *Solution) explainUnbuilt(ctx context.Context) (Result, error) {
	var empty course.Call
	if !s.Exercise.Kind.SharesProcess() {
		empty.Input = value.Encode([]any{""}, s.Exercise.Signature.Input())
	}
	outcome, err := s.build.Shown.Call(ctx, s.withLimits(course.Case{Calls: []course.Call{empty}}))
	if outcome.Cause() == lang.Unbuilt {
		return s.unbuilt(outcome.Faults), err
	}
	// A fault with a place is in the compiler's words, which may quote the tests.
	if faults := s.build.Hidden.Faults; len(faults) > 0 && len(faults[0].Places) == 0 {
		return s.unbuilt(faults[:1]), err
	}
	return s.unbuilt([]lang.Fault{{Text: "it does not load with the hidden cases; keep the names that the stub has"}}), err
}

func (s *Solution) unbuilt(faults []lang.Fault) Result {
	result := s.EmptyResult(Build, "")
	for _, fault := range faults {
		result.Faults = append(result.Faults, Fault{Text: text.Excerpt(fault.Text), Place: cmp.Or(s.faultPlaces(fault)...)})
	}
	result.Message, result.doubtful = result.Faults[0].String(), !faults[0].Certain
	return result
}

// isUnbuilt reports whether the trial shows that no case can run. A function that says so in a hidden call only fails that.
func (t Trial) isUnbuilt() bool {
	return t.Verdict == Build && (t.mayBeShown() || !t.solution.Exercise.Kind.SharesProcess())
}
