package watch

import (
	"path"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/workspace"
)

// A view shows a session. Its methods are called from the loop, one at a time.
type view interface {
	entered(state)                // an exercise came into view
	graded(state, grader.Result)  // a save has its verdict
	advised(state, grader.Result) // and now its advice
	advisedEarly(state)           // before its verdict
	tell(message string)
	changed(state) // after anything at all
}

// state is all that a view shows. What it points to is never changed, so a view
// may keep a copy.
type state struct {
	workspace *workspace.Workspace
	entries   []workspace.Entry

	id          string           // the exercise in view
	paths       []string         // of its files that are graded, which may be notebooks
	exercise    *course.Exercise // nil if it does not load
	lesson      *course.Lesson   // of its chapter, if there is one
	lessonFirst bool             // it was due when the exercise came into view
	saved       bool             // it has been saved since then
	hints       []string         // those taken
	hintAskedAt time.Time
	result      *grader.Result // nil until it is graded
	gradedAt    time.Time
	took        time.Duration
	slow        bool            // a grading has been running long enough to mention
	early       []grader.Advice // on the text that is still being graded
	advising    bool            // the advice on the result is being worked out

	notice string // shown until the next save or exercise
	busy   string // one-time work that is going on
}

// index returns the place of an exercise among the entries, or -1.
func (s state) index(id string) int {
	return slices.IndexFunc(s.entries, func(e workspace.Entry) bool { return e.ID == id })
}

// verdict returns that of the exercise in view, or "" if it has none yet.
func (s state) verdict() grader.Verdict {
	if s.result == nil {
		return ""
	}
	return s.result.Verdict
}

// next returns the first exercise after the one in view that is not done, or "".
func (s state) next() string {
	here := s.index(s.id)
	for _, entry := range slices.Concat(s.entries[here+1:], s.entries[:max(here, 0)]) {
		if entry.Verdict != grader.Pass {
			return entry.ID
		}
	}
	return ""
}

// file returns the solution file of an exercise, as the student would type it.
func (s state) file(id string) string {
	paths, _ := s.workspace.StubPaths(id)
	return s.shown(paths)
}

// shown writes the paths of one solution as the student would type them.
func (s state) shown(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	names := []string{s.workspace.Shown(paths[0])}
	for _, other := range paths[1:] {
		names = append(names, path.Base(other))
	}
	return strings.Join(names, ", ")
}
