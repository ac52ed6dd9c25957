package grader

import (
	"context"
	"errors"

	"example.com/etude/grader/course"
)

// tryAll tries or skips the cases in order, up to a failure that all the others would share.
func (s *Solution) tryAll(ctx context.Context, solved []course.Case) (trials []Trial, _ error) {
	for skips := (skipper{}); len(trials) < len(solved); {
		trial, err := s.tryNext(ctx, solved[len(trials):], skips)
		if errors.Is(err, errUnbatch) {
			trials, skips = nil, skipper{}
			continue
		} else if err != nil {
			return nil, err
		}
		if trials = append(trials, trial); trial.Outcome.AtStart || trial.isUnbuilt() {
			break
		}
	}
	return trials, nil
}

// tryNext tries or skips the first of the cases that remain.
func (s *Solution) tryNext(ctx context.Context, remaining []course.Case, skips skipper) (Trial, error) {
	if skips.skips(remaining[0]) {
		s.dropEarlyRuns()
		return Trial{Case: remaining[0], Verdict: Skipped, solution: s}, nil
	}
	if err := s.runBatch(ctx, remaining); err != nil {
		return Trial{}, err
	}
	trial, err := s.tryFirst(ctx, remaining)
	if err != nil || trial.Verdict != Pass && trial.Verdict != Wrong { // scoring may end here
		s.dropEarlyRuns()
	}
	skips.add(trial)
	return trial, err
}
