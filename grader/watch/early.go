package watch

import (
	"context"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/report"
)

// lookForEndlessLoop works beside a grading that has stalled, until that has its verdict.
func (s *session) lookForEndlessLoop() {
	if !s.isGrading(s.id) {
		return
	}
	ctx, stop := context.WithCancel(s.run.ctx)
	g, submission := s.grader, s.run.submission
	s.run.stopEarly = stop
	s.spawn(ctx, func() event {
		found, _ := advice.Early(ctx, g, submission) // the advice after the verdict meets any error again
		return advisedEarly(found)
	})
}

func (s *session) showEarly(found []grader.Advice) {
	if len(found) > 0 && s.isGrading(s.id) {
		s.early, s.slow = found, true
		s.view.advisedEarly(s.state)
	}
}

func (s state) earlyAdvice(p report.Painter) string {
	if s.early == nil {
		return ""
	}
	return p.Body(grader.Result{File: s.workspace.SolutionPath(s.id), Advice: s.early})
}
