// Package watch grades each save, and shows the verdict on a screen or as lines.
//
// A session is one loop over one channel of events, and only that loop changes
// its state. Slow work runs as a task, which ends by sending an event. A save
// goes from handle to checkFiles, startRun and finishRun, and then to the view.
package watch

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/etude/grader"
	"example.com/etude/grader/workspace"
)

type session struct {
	state
	view   view
	grader *grader.Grader
	files  files

	ctx       context.Context
	end       context.CancelCauseFunc
	events    chan event
	tickEvery time.Duration
	tasks     sync.WaitGroup

	progress workspace.Progress
	unsaved  chan workspace.Progress // changes on their way to the disk

	run        *run            // the grading or advice that is going on, if any
	backlog    []string        // exercises to grade when nothing else is running
	unreported map[string]bool // exercises whose last save has had no verdict

	// These are as of the last time that the course was loaded.
	stamp       string
	loadErr     error           // why there is no exercise in view
	stopLoading func()          // cancels the tasks that loading started
	preparing   bool            // the task that prepares the first grading is running
	graded      map[string]bool // exercises that have had a verdict since
}

func newSession(ctx context.Context, w *workspace.Workspace, v view) *session {
	ctx, end := context.WithCancelCause(ctx)
	return &session{
		state: state{workspace: w}, view: v, ctx: ctx, end: end, events: make(chan event, 256), tickEvery: pollEvery,
		unsaved: make(chan workspace.Progress, 256), unreported: map[string]bool{}, stopLoading: func() {},
	}
}

// watch runs the session until its context ends. With no id it resumes.
func (s *session) watch(id string) (err error) {
	defer func() {
		if s.end(nil); errors.Is(context.Cause(s.ctx), errPanic) {
			err = context.Cause(s.ctx)
		}
	}()
	if s.workspace, err = withNewExercises(s.workspace); err != nil {
		return err
	}
	g, err := grader.New(s.workspace.Course, grader.Options{Progress: func(message string) { s.send(busy(message)) }})
	if err != nil {
		return err
	}
	defer g.Close()
	release, shared := s.workspace.MarkWatched()
	defer release()
	s.grader = g
	if notifier, err := fsnotify.NewWatcher(); err == nil { // without one, polling serves alone
		defer notifier.Close()
		s.files.notifier = notifier
		go s.sendFileEvents(notifier)
	}
	s.scheduleTick()
	s.files.track(s.workspace)

	defer s.tasks.Wait()
	defer close(s.unsaved)
	defer s.endOnPanic()
	first := s.workspace
	s.tasks.Go(func() { s.saveProgress(first) })

	s.progress, err = s.workspace.Progress()
	s.enter(s.startingPoint(id))
	if shared {
		s.notify("Another etude is watching this workspace. Both grade your saves, and they share your progress.")
	}
	s.warn(err)
	s.loop()
	return nil
}

func (s *session) loop() {
	for changed := true; ; {
		if changed {
			s.startBacklog()
			s.view.changed(s.state)
		}
		select {
		case <-s.ctx.Done():
			return
		case e := <-s.events:
			changed = s.handle(e)
		}
	}
}

// send gives the loop an event, unless the session ends first.
func (s *session) send(e event) {
	select {
	case s.events <- e:
	case <-s.ctx.Done():
	}
}

// spawn runs a task outside the loop. The event that it returns is handled only
// if ctx has not been cancelled by then.
func (s *session) spawn(ctx context.Context, task func() event) {
	s.tasks.Go(func() {
		defer s.endOnPanic()
		s.send(taskEnded{ctx, task()})
	})
}

var errPanic = errors.New("etude has met a fault of its own")

// endOnPanic turns a panic into the session's end, so that the terminal is
// restored before the error is printed.
func (s *session) endOnPanic() {
	if cause := recover(); cause != nil {
		s.end(fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack()))
	}
}

func (s *session) notify(message string) {
	if message != s.notice {
		s.notice = message
		s.view.tell(message)
	}
}

// warn tells the student of an error, if there is one.
func (s *session) warn(err error) {
	if err != nil {
		s.notify(err.Error())
	}
}
