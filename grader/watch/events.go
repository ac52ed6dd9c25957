package watch

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/etude/grader"
	"example.com/etude/grader/workspace"
)

// An event is a value of one of the types below.
type event any

// From the file system and the clock.
type (
	fileEvent      fsnotify.Event
	fileEventsLost struct{}
	tick           struct{}
)

// From the keyboard.
type (
	hintKey  struct{}
	nextKey  struct{}
	runKey   struct{}
	resetKey struct{ id string }
	openKey  struct{ id string }
)

// From tasks.
type (
	taskEnded struct {
		ctx   context.Context
		event event
	}
	advised struct {
		advice []grader.Advice
		err    error
	}
	stalled      struct{}
	advisedEarly []grader.Advice
	graded       grader.Result
	listed       []workspace.Entry
	prepared     struct{ err error }
	busy         string // one-time work has begun
	notice       string
)

// handle acts on an event, and reports whether the state may have changed.
func (s *session) handle(e event) (changed bool) {
	switch e := e.(type) {
	case fileEvent:
		return s.checkFiles(s.files.touchedBy(fsnotify.Event(e))...)
	case fileEventsLost:
		return s.checkFiles(s.files.all...)
	case tick:
		s.scheduleTick()
		return s.poll()
	case hintKey:
		s.takeHint()
	case nextKey:
		s.moveOn()
	case runKey:
		s.notice = ""
		s.reload()
		s.gradeInView()
	case resetKey:
		s.reset(e.id)
	case openKey:
		s.enter(e.id)
	case taskEnded:
		return e.ctx.Err() == nil && s.handle(e.event)
	case graded:
		s.finishRun(grader.Result(e))
	case advised:
		s.addAdvice(e.advice, e.err)
	case stalled:
		s.lookForEndlessLoop()
	case advisedEarly:
		s.showEarly(e)
	case listed:
		s.setEntries(e)
	case prepared:
		if s.preparing = false; s.verdict() != grader.Error { // which would have told of it already
			s.warn(e.err)
		}
	case busy:
		s.busy = string(e)
		s.view.tell(s.busy)
	case notice:
		s.notify(string(e))
	}
	return true
}

func (s *session) scheduleTick() { time.AfterFunc(s.tickEvery, func() { s.send(tick{}) }) }

// sendFileEvents runs until the notifier is closed.
func (s *session) sendFileEvents(notifier *fsnotify.Watcher) {
	go func() {
		for range notifier.Errors {
			s.send(fileEventsLost{})
		}
	}()
	for e := range notifier.Events {
		s.send(fileEvent(e))
	}
}
