package watch

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

// A run is one grading, and the advice that follows it. A session has one at a time.
type run struct {
	id         string
	submission grader.Submission
	began      time.Time
	graded     bool // only the advice is left
	ctx        context.Context
	stop       context.CancelFunc
	stopEarly  context.CancelFunc
}

func (s *session) isGrading(id string) bool { return s.run != nil && s.run.id == id && !s.run.graded }

// gradeInView grades the exercise in view, and has the verdict reported.
func (s *session) gradeInView() {
	s.unreported[s.id] = true
	s.startRun(s.id)
}

// startBacklog grades the next waiting exercise, if nothing is running.
func (s *session) startBacklog() {
	for s.run == nil && len(s.backlog) > 0 {
		id := s.backlog[0]
		s.backlog = s.backlog[1:]
		if s.workspace.Course.Has(id) {
			s.startRun(id)
		}
	}
	if s.run == nil && !s.preparing {
		s.busy = ""
	}
}

// startRun starts grading an exercise, in place of whatever was running.
func (s *session) startRun(id string) {
	s.cancelRun()
	s.backlog = slices.DeleteFunc(s.backlog, func(waiting string) bool { return waiting == id })
	e, err := s.exercise, s.loadErr
	if id != s.id {
		e, err = s.workspace.Course.Exercise(id)
	}
	if err != nil {
		s.showResult(0, grader.Result{
			ID: id, Language: s.workspace.Language, File: s.workspace.SolutionPath(id), Verdict: grader.Error,
			Message: text.Safe(err.Error()), Advice: []grader.Advice{}, Cases: []grader.CaseResult{},
		})
		return
	}
	submission := s.workspace.Read(e)
	if id == s.id {
		s.notePaths(submission)
	}
	// The file may have changed since it was checked. The next check must compare
	// it with the text that is graded, or the last save could be missed.
	f := s.files.solutions[id]
	if f.update(submission.Texts(), submission.Err) == edited {
		s.unreported[id] = true
	}
	if f.midSave() {
		return // it is graded when the save ends
	}
	ctx, stop := context.WithCancel(s.ctx)
	s.run = &run{id: id, submission: submission, began: time.Now(), ctx: ctx, stop: stop, stopEarly: func() {}}
	g := s.grader
	stalling := submission
	stalling.Stalled = sync.OnceFunc(func() { s.send(taskEnded{ctx, stalled{}}) })
	s.spawn(ctx, func() event {
		report, err := g.Grade(ctx, stalling)
		if err != nil {
			return nil // it was cancelled
		}
		return graded(report.Exercises[0])
	})
}

// cancelRun ends the run. An exercise that is left without a verdict has its turn later.
func (s *session) cancelRun() {
	if s.run == nil {
		return
	}
	s.run.stop()
	if !s.run.graded {
		s.backlog = slices.Insert(s.backlog, 0, s.run.id)
	}
	s.run, s.slow, s.early, s.advising = nil, false, nil, false
}

// finishRun shows and records a verdict, and asks for advice if it is in view.
func (s *session) finishRun(result grader.Result) {
	r, g := s.run, s.grader
	r.graded, s.early = true, nil
	r.stopEarly()
	s.showResult(time.Since(r.began), result)
	s.remember(workspace.ProgressOf(r.submission, result))
	if r.id != s.id || !advice.IsDue(r.submission, result) {
		s.cancelRun()
		return
	}
	s.advising = true
	s.spawn(r.ctx, func() event {
		found, err := advice.Explain(r.ctx, g, r.submission, result)
		return advised{found, err}
	})
}

func (s *session) showResult(took time.Duration, result grader.Result) {
	grade := workspace.GradeOf(result)
	if result.Verdict == grader.Error {
		if stood := s.workspace.CurrentGrade(s.progress, result.ID); stood.IsStored() {
			grade = stood
		}
	}
	s.entries = slices.Clone(s.entries)
	s.entries[s.index(result.ID)].Grade = grade
	s.graded[result.ID] = true
	if result.ID == s.id {
		s.result, s.gradedAt, s.took, s.slow = &result, time.Now(), took, false
	}
	if s.unreported[result.ID] {
		delete(s.unreported, result.ID)
		s.view.graded(s.state, result)
	}
}

// addAdvice ends the run.
func (s *session) addAdvice(found []grader.Advice, err error) {
	s.cancelRun()
	if err != nil {
		s.notify("There is no advice: " + err.Error())
	} else if len(found) > 0 {
		result := *s.result
		result.Advice = slices.Concat(result.Advice, found)
		s.result = &result
		s.view.advised(s.state, result)
	}
}
