package watch

import (
	"time"

	"example.com/etude/grader"
)

// This file is what the keys ask of a session.

func (s *session) takeHint() {
	if s.exercise == nil {
		return
	}
	before := len(s.hints)
	hints, progress, err := s.workspace.NextHint(s.exercise)
	if err != nil { // hints go on where progress cannot be saved
		hints = s.exercise.Hints[:min(before+1, len(s.exercise.Hints))]
	}
	s.hints, s.progress.Hints[s.id], s.notice = hints, len(hints), ""
	s.hintAskedAt = time.Now()
	if len(hints) == 0 {
		s.notify("This exercise has no hints.")
	} else if len(hints) == before && s.workspace.Course.Pack {
		s.notify("That was the last hint.")
	} else if len(hints) == before {
		s.notify("That was the last hint. `etude solution " + s.id + "` shows a whole solution.")
	}
	s.heed(progress, err)
}

func (s *session) moveOn() {
	if next := s.next(); next != "" {
		s.enter(next)
	} else if s.entries[s.index()].Verdict == grader.Pass {
		s.notify("Every exercise is done.")
	} else {
		s.notify("This is the last one that is not done.")
	}
}

func (s *session) runAgain() {
	s.notice, s.stamp = "", "stale" // whatever was wrong may have been mended meanwhile
	s.refresh()
	s.grade(s.id)
}

func (s *session) reset(id string) {
	if id != s.id || s.exercise == nil {
		return
	}
	backup, err := s.workspace.Reset(s.exercise)
	s.lookAt([]*file{s.files.solutions[id]})
	switch {
	case err != nil:
		s.notify(err.Error())
	case backup != "":
		s.notify("Your version is kept as " + s.workspace.Shown(backup))
	default:
		s.notify("The stub is restored.")
	}
}
