package watch

import (
	"context"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

// A run is one grading, and the advice that follows it.
type run struct {
	id     string
	began  time.Time
	graded bool
	stop   context.CancelFunc
}

// cancel ends the run. An exercise that is left without a verdict has its turn later.
func (s *session) cancel() {
	if s.run == nil {
		return
	}
	s.run.stop()
	if !s.run.graded {
		s.backlog = slices.Insert(s.backlog, 0, s.run.id)
	}
	s.run, s.slow = nil, false
}

// grade starts grading an exercise, in place of whatever was running, and has
// the view told of the verdict.
func (s *session) grade(id string) {
	s.unreported[id] = true
	s.start(id)
	// Only now, so that a save does not wait for this look at the course.
	if s.refresh() {
		s.survey()
		s.unreported[s.id] = true
		s.start(s.id)
	}
}

// catchUp gives a quiet moment to an exercise whose grade is not known.
func (s *session) catchUp() {
	for s.run == nil && len(s.backlog) > 0 {
		id := s.backlog[0]
		s.backlog = s.backlog[1:]
		if s.files.solutions[id] != nil { // it may have left the course
			s.start(id)
		}
	}
	if s.run == nil && !s.preparing {
		s.busy = ""
	}
}

func (s *session) start(id string) {
	s.cancel()
	s.backlog = slices.DeleteFunc(s.backlog, func(waiting string) bool { return waiting == id })
	e, err := s.exercise, s.fault
	if id != s.id {
		e, err = s.workspace.Course.Exercise(id)
	}
	if err != nil {
		s.show(time.Now(), grader.Result{
			ID: id, Language: s.workspace.Language, File: s.workspace.SolutionPath(id), Verdict: grader.Error,
			Message: text.Safe(err.Error()), Advice: []grader.Advice{}, Cases: []grader.CaseResult{},
		})
		return
	}
	submission := s.workspace.Read(e)
	// The file may have changed since it was looked at. The next look must be
	// held against the text that is graded, or the last save might not decide.
	f := s.files.solutions[id]
	if f.see(submission.Text, submission.Err) == edited {
		s.unreported[id] = true
	}
	if f.midSave() {
		return // it is graded when the save ends
	}
	ctx, stop := context.WithCancel(s.ctx)
	r, g := &run{id: id, began: time.Now(), stop: stop}, s.grader
	s.run = r
	s.beside(func() {
		report, err := g.Grade(ctx, submission)
		s.do(func() {
			if s.run == r && err == nil {
				s.finish(ctx, submission, report.Exercises[0])
			}
		})
	})
}

// finish shows a verdict, and only then records it and asks for advice.
func (s *session) finish(ctx context.Context, submission grader.Submission, result grader.Result) {
	r, g := s.run, s.grader
	r.graded = true
	s.show(r.began, result)
	s.view.changed(s.state)
	s.progress.Add(submission, result)
	s.writes <- func(p *workspace.Progress) { p.Add(submission, result) }
	if r.id != s.id {
		s.cancel()
		return
	}
	s.beside(func() {
		found, err := advice.Explain(ctx, g, submission, result)
		s.do(func() {
			if s.run != r {
				return
			}
			s.cancel()
			if err != nil && s.ctx.Err() == nil {
				s.notify("There is no advice: " + err.Error())
			} else if err == nil && len(found) > 0 {
				advised := result
				advised.Advice = slices.Concat(result.Advice, found)
				s.result = &advised
				s.view.advised(s.state, advised)
			}
		})
	})
}

func (s *session) show(began time.Time, result grader.Result) {
	s.entries = slices.Clone(s.entries)
	for i, entry := range s.entries {
		if entry.ID == result.ID {
			s.entries[i].Grade = workspace.Grade{Verdict: result.Verdict, Score: result.Score, Max: result.Max}
		}
	}
	if result.ID == s.id {
		shown := result
		s.result, s.gradedAt, s.took, s.slow = &shown, time.Now(), time.Since(began), false
	}
	s.gradedSince[result.ID] = true
	if s.unreported[result.ID] {
		delete(s.unreported, result.ID)
		s.view.graded(s.state, result)
	}
}
