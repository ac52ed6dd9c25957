package watch

import (
	"context"
	"errors"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/workspace"
)

// This file keeps the session as fresh as the course on disk.

func (s *session) courseChanged() bool { return s.workspace.Stamp(s.id) != s.stamp }

// reload reads the workspace, the course and the exercise in view again.
func (s *session) reload() {
	s.stopLoading()
	ctx, stop := context.WithCancel(s.ctx)
	s.stopLoading, s.stamp = stop, s.workspace.Stamp(s.id)
	s.exercise, s.lesson, s.hints, s.preparing = nil, nil, nil, false
	if s.loadErr = s.reopenWorkspace(); s.loadErr == nil {
		s.exercise, s.loadErr = s.workspace.Course.Exercise(s.id)
	}
	s.paths, _ = s.workspace.StubPaths(s.id)
	s.listExercises(ctx)
	if s.loadErr == nil {
		s.hints = s.progress.HintsTaken(s.exercise)
		s.notePaths(s.workspace.Read(s.exercise))
		s.loadLesson()
		s.prepare(ctx)
	}
}

// notePaths keeps the names of the files that are graded in view.
func (s *session) notePaths(submission grader.Submission) {
	s.paths = nil
	for _, file := range submission.Files {
		s.paths = append(s.paths, file.Path)
	}
}

// reopenWorkspace leaves the old workspace in place if it fails.
func (s *session) reopenWorkspace() error {
	w, err := s.workspace.Reload(s.ctx)
	if err == nil {
		w, err = withNewExercises(w)
	}
	if err != nil {
		return err
	}
	s.workspace, s.grader = w, s.grader.WithSeed(w.Course.Seed)
	s.grader.Course = w.Course
	s.files.track(w)
	if !w.Course.Has(s.id) {
		s.id, s.result = w.Course.IDs[0], nil
	}
	return nil
}

func withNewExercises(w *workspace.Workspace) (*workspace.Workspace, error) {
	if len(w.Course.IDs) == 0 {
		return nil, errors.New("the course has no exercises yet; `etude new` adds one")
	}
	return w.AddNew()
}

// prepare starts on what the first grading and the first advice would otherwise
// have to wait for.
func (s *session) prepare(ctx context.Context) {
	g, e, language := s.grader, s.exercise, s.workspace.LanguageOf(&s.exercise.Spec)
	s.preparing = true
	s.spawn(ctx, func() event {
		err := g.Prepare(ctx, e, language)
		if err == nil {
			_ = advice.Prepare(ctx, g, e, language) // giving advice meets the same error, and reports it
		}
		return prepared{err}
	})
}
