// Package watch grades each save, and shows the verdict on a screen or as lines.
//
// A session is one loop that owns all state. Slow work runs beside it and hands
// its outcome back to the loop, which tells a view.
package watch

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/workspace"
)

// state is all that a view shows. What it points to is never changed.
type state struct {
	workspace *workspace.Workspace
	entries   []workspace.Entry

	id          string           // the exercise in view
	exercise    *course.Exercise // nil if it does not load
	fault       error            // why not
	hints       []string         // those taken
	result      *grader.Result   // nil until it is graded
	path        string           // of its file, as the student would type it
	hintAskedAt time.Time
	gradedAt    time.Time
	took        time.Duration
	slow        bool // a grading has been running long enough to mention

	notice string // stands until the next save or exercise
	busy   string // one-time work that is going on
}

func (s state) index() int {
	return slices.IndexFunc(s.entries, func(e workspace.Entry) bool { return e.ID == s.id })
}

// next returns the first exercise after the one in view that is not done, or "".
func (s state) next() string {
	for i := range len(s.entries) - 1 {
		if entry := s.entries[(s.index()+1+i)%len(s.entries)]; entry.Verdict != grader.Pass {
			return entry.ID
		}
	}
	return ""
}

// file returns the solution file of an exercise, as the student would type it.
func (s state) file(id string) string { return s.workspace.Shown(s.workspace.SolutionPath(id)) }

// A view shows a session. Its methods are called from the loop, one at a time.
type view interface {
	entered(state)               // an exercise came into view
	graded(state, grader.Result) // a save has its verdict
	advised(state, grader.Result)
	tell(message string)
	changed(state) // after anything at all
}

type session struct {
	state
	ctx    context.Context
	end    context.CancelCauseFunc
	view   view
	grader *grader.Grader
	files  *files

	progress workspace.Progress
	stamp    string // of the course, when the exercise in view was loaded

	inbox   chan func() // run by the loop
	writes  chan func(*workspace.Progress)
	workers sync.WaitGroup

	run           *run            // the grading or advice that is going on
	backlog       []string        // exercises to grade when there is nothing else to do
	unreported    map[string]bool // saves that await their verdict
	surveys       int
	gradedSince   map[string]bool // since the last survey began
	stopPreparing context.CancelFunc
	preparing     bool
}

func newSession(ctx context.Context, w *workspace.Workspace) *session {
	ctx, end := context.WithCancelCause(ctx)
	return &session{
		state: state{workspace: w}, ctx: ctx, end: end, unreported: map[string]bool{}, stopPreparing: func() {},
		inbox: make(chan func(), 256), writes: make(chan func(*workspace.Progress), 256),
	}
}

// do has the loop call f, unless the session ends first.
func (s *session) do(f func()) {
	select {
	case s.inbox <- f:
	case <-s.ctx.Done():
	}
}

// beside runs f beside the loop.
func (s *session) beside(f func()) {
	s.workers.Go(func() {
		defer s.survive()
		f()
	})
}

// errPanic marks a fault of etude's own.
var errPanic = errors.New("etude has met a fault of its own")

// survive turns a panic into the session's end, so that the terminal is
// restored before the error is printed.
func (s *session) survive() {
	if cause := recover(); cause != nil {
		s.end(fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack()))
	}
}

// watch runs the session until its context ends. With no id it resumes.
func (s *session) watch(id string, v view) (err error) {
	s.view = v
	defer func() {
		if s.end(nil); errors.Is(context.Cause(s.ctx), errPanic) {
			err = context.Cause(s.ctx)
		}
	}()
	if len(s.workspace.Course.IDs) == 0 {
		return errors.New("the course has no exercises yet; `etude new` adds one")
	}
	if s.workspace, err = s.workspace.AddNew(); err != nil {
		return err
	}
	options := grader.Options{Progress: func(message string) {
		s.do(func() { s.busy = message; s.view.tell(message) })
	}}
	g, err := grader.New(s.workspace.Course, options)
	if err != nil {
		return err
	}
	defer g.Close()
	release, shared := s.workspace.Claim()
	defer release()
	s.grader, s.files = g, newFiles()
	defer s.files.close()
	s.files.track(s.workspace)

	defer s.workers.Wait()
	defer close(s.writes)
	defer s.survive()
	first := s.workspace
	s.beside(func() { s.keepWriting(first) })
	progress, err := s.workspace.Progress()
	s.progress = progress
	s.survey()
	s.enter(s.startingPoint(id))
	if shared {
		s.notify("Another etude is watching this workspace. Both grade your saves, and they share your progress.")
	}
	s.heed(progress, err)
	s.loop()
	return nil
}

func (s *session) loop() {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	events, mishaps := s.files.channels()
	for changed := true; ; {
		if changed {
			s.catchUp()
			s.view.changed(s.state)
		}
		select {
		case <-s.ctx.Done():
			return
		case event := <-events:
			changed = s.lookAt(s.files.touched(event))
		case <-mishaps: // events were lost
			changed = s.lookAt(s.files.all)
		case <-ticker.C:
			changed = s.tick()
		case f := <-s.inbox:
			f()
			changed = true
		}
	}
}

func (s *session) tick() (changed bool) {
	changed = s.lookAt(s.files.due(s.id))
	if !s.files.solutions[s.id].midSave() && s.refresh() {
		s.survey()
		s.grade(s.id)
		changed = true
	}
	if s.run != nil && s.run.id == s.id && !s.run.graded && !s.slow && time.Since(s.run.began) > pollEvery {
		s.slow, changed = true, true
	}
	return changed
}

// lookAt acts on each file that has changed, and reports whether any had.
func (s *session) lookAt(candidates []*file) (changed bool) {
	for _, f := range candidates {
		if s.files.solutions[f.id] == nil {
			continue // its exercise has just left the course
		}
		change := f.look()
		running := s.run != nil && s.run.id == f.id && !s.run.graded
		switch {
		case change == unchanged, change == resaved && running:
			continue
		case f.lookalike:
			if change == edited {
				s.notify(workspace.Shown(f.path) + " belongs to the course, and is not graded. Edit " + s.file(f.id) + " instead.")
			}
		case change == blanked:
			if s.run != nil && s.run.id == f.id {
				s.cancel()
			}
		case f.id == s.id:
			s.notice = ""
			s.grade(f.id)
		case f.modified.IsZero(): // a deleted file is no reason to leave the one in view
			s.backlog = append(s.backlog, f.id)
		default:
			s.enter(f.id)
		}
		changed = true
	}
	return changed
}

func (s *session) notify(message string) {
	if message != s.notice {
		s.notice = message
		s.view.tell(message)
	}
}
