package watch

import (
	"context"
	"errors"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/workspace"
)

// This file keeps the exercise in view loaded, and as fresh as the course.

// startingPoint returns the exercise asked for, or else where the student left off.
func (s *session) startingPoint(id string) string {
	ids := s.workspace.Course.IDs
	for _, id := range []string{id, s.progress.Current} {
		if slices.Contains(ids, id) {
			return id
		}
	}
	// As after a clone: the last that was worked on before the first that was not.
	start := ids[0]
	for _, id := range ids {
		if verdict := s.workspace.Standing(s.progress, id).Verdict; verdict == grader.Todo || verdict == grader.Missing {
			break
		}
		start = id
	}
	return start
}

// enter brings an exercise into view and grades it.
func (s *session) enter(id string) {
	if s.files.solutions[id] == nil {
		return // chosen from a list that the course has outrun
	}
	s.id, s.path, s.result, s.notice = id, s.file(id), nil, ""
	if !s.refresh() {
		s.load()
	}
	s.view.entered(s.state)
	s.grade(s.id)
	if s.exercise != nil && s.workspace.Outdated(s.exercise) {
		s.notify("The course has a newer stub for this exercise. `etude update` brings it.")
	}
	id = s.id
	s.writes <- func(p *workspace.Progress) { p.Current = id }
}

// refresh reads the workspace and the course again if they may have changed,
// and reports whether it did.
func (s *session) refresh() bool {
	stamp := s.workspace.Stamp(s.id)
	if stamp == s.stamp {
		return false
	}
	// Exercises load lazily, so at the start none is out of date.
	if s.stamp == "" {
		s.stamp = stamp
		return false
	}
	s.stamp = stamp
	fresh, err := s.workspace.Reload(s.ctx)
	if err == nil && len(fresh.Course.IDs) == 0 {
		err = errors.New("the course has no exercises any more")
	}
	if err == nil {
		fresh, err = fresh.AddNew()
	}
	if err != nil {
		s.exercise, s.hints, s.fault = nil, nil, err
		return true
	}
	before := s.workspace.Course.IDs
	s.workspace, s.grader = fresh, s.grader.WithSeed(fresh.Course.Seed)
	s.grader.Course = fresh.Course
	s.files.track(fresh)
	if !slices.Equal(before, fresh.Course.IDs) {
		s.survey()
	}
	if s.index() < 0 {
		s.id, s.result = fresh.Course.IDs[0], nil
	}
	s.load()
	return true
}

// load loads the exercise in view, and starts on what its first grading and
// its first advice would have to wait for.
func (s *session) load() {
	s.stopPreparing()
	s.hints, s.preparing, s.path = nil, false, s.file(s.id)
	if s.exercise, s.fault = s.workspace.Course.Exercise(s.id); s.fault != nil {
		return
	}
	s.hints, s.preparing = s.progress.HintsTaken(s.exercise), true
	ctx, stop := context.WithCancel(s.ctx)
	g, e, language := s.grader, s.exercise, s.workspace.LanguageOf(&s.exercise.Spec)
	s.stopPreparing = stop
	s.beside(func() {
		err := g.Prepare(ctx, e, language)
		if err == nil {
			_ = advice.Prepare(ctx, g, e, language) // advice meets the same fault, and tells of it
		}
		s.do(func() {
			if ctx.Err() != nil {
				return
			}
			s.preparing = false
			if err != nil && (s.result == nil || s.result.Verdict != grader.Error) {
				s.notify(err.Error())
			}
		})
	})
}
