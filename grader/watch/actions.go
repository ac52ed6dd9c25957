package watch

import (
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/workspace"
)

// This file is what the student does: saving a file, and pressing keys.

// checkFiles acts on each file that has changed, and reports whether any had.
func (s *session) checkFiles(candidates ...*file) (changed bool) {
	for _, f := range candidates {
		if s.files.solutions[f.id] == nil {
			continue // its exercise has just left the course
		}
		change := f.check()
		switch {
		case change == unchanged, change == resaved && s.isGrading(f.id):
			continue
		case f.lookalike:
			if change == edited {
				s.notify(workspace.Shown(f.paths[0]) + " belongs to the course, and is not graded. Edit " + s.file(f.id) + " instead.")
			}
		case change == blanked:
			if s.run != nil && s.run.id == f.id {
				s.cancelRun()
			}
		case f.id == s.id:
			s.notice, s.saved = "", true
			if s.courseChanged() || s.verdict() == grader.Error { // its cause may be gone
				s.reload()
			}
			s.gradeInView()
		case f.modified.IsZero(): // a deleted file is no reason to leave the one in view
			s.backlog = append(s.backlog, f.id)
		default:
			s.enter(f.id)
		}
		changed = true
	}
	return changed
}

// poll finds the changes that no event has told of.
func (s *session) poll() (changed bool) {
	changed = s.checkFiles(s.files.due(s.id)...)
	if !s.files.solutions[s.id].midSave() && s.courseChanged() {
		s.reload()
		s.gradeInView()
		changed = true
	}
	if s.isGrading(s.id) && !s.slow && time.Since(s.run.began) > pollEvery {
		s.slow, changed = true, true
	}
	return changed
}

// enter brings an exercise into view and grades it.
func (s *session) enter(id string) {
	if s.files.solutions[id] == nil {
		return // it has left the course since the list was drawn
	}
	s.id, s.result, s.notice, s.saved = id, nil, "", false
	s.reload()
	s.lessonFirst = s.lessonDue(s.id) != nil
	s.view.entered(s.state)
	s.gradeInView()
	if s.exercise != nil && s.workspace.Outdated(s.exercise) {
		s.notify("The course has a newer stub for this exercise. `etude update` brings it.")
	}
	s.remember(workspace.Progress{Current: s.id})
}

func (s *session) moveOn() {
	if next := s.next(); next != "" {
		s.enter(next)
	} else if s.entries[s.index(s.id)].Verdict == grader.Pass {
		s.notify("Every exercise is done.")
	} else {
		s.notify("This is the last one that is not done.")
	}
}

func (s *session) takeHint() {
	if s.exercise == nil {
		return
	}
	before := len(s.hints)
	hints, err := s.workspace.NextHint(s.exercise)
	if err != nil { // hints go on where progress cannot be saved
		hints = lists.First(s.exercise.Hints, before+1)
	}
	s.hints, s.progress.Hints[s.id] = hints, len(hints)
	s.hintAskedAt, s.notice = time.Now(), ""
	if len(hints) == 0 {
		s.notify("This exercise has no hints.")
	} else if len(hints) == before && s.workspace.Course.Pack {
		s.notify("That was the last hint.")
	} else if len(hints) == before {
		s.notify("That was the last hint. `etude solution " + s.id + "` shows a whole solution.")
	}
	s.warn(err)
}

func (s *session) reset(id string) {
	if id != s.id || s.exercise == nil {
		return
	}
	backup, err := s.workspace.Reset(s.exercise)
	s.checkFiles(s.files.solutions[id])
	switch {
	case err != nil:
		s.warn(err)
	case backup != "":
		s.notify("Your version is kept as " + s.workspace.Shown(backup))
	default:
		s.notify("The stub is restored.")
	}
}
