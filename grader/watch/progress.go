package watch

import (
	"context"
	"maps"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/workspace"
)

// startingPoint returns the exercise asked for, or else where the student left off.
func (s *session) startingPoint(id string) string {
	ids := s.workspace.Course.IDs
	for _, id := range []string{id, s.progress.Current} {
		if slices.Contains(ids, id) {
			return id
		}
	}
	// A fresh clone has no progress: take the last exercise before the first untouched one.
	start := ids[0]
	for _, id := range ids {
		if verdict := s.workspace.CurrentGrade(s.progress, id).Verdict; verdict == grader.Todo || verdict == grader.Missing {
			break
		}
		start = id
	}
	return start
}

// listExercises starts finding out how every exercise stands. Until then the
// entries keep what was known of them.
func (s *session) listExercises(ctx context.Context) {
	var entries []workspace.Entry
	for _, id := range s.workspace.Course.IDs {
		entry := workspace.Entry{ID: id}
		if i := s.index(id); i >= 0 {
			entry = s.entries[i]
		}
		entries = append(entries, entry)
	}
	s.entries, s.graded = entries, map[string]bool{}
	w, progress := s.workspace, workspace.Progress{Grades: maps.Clone(s.progress.Grades)}
	s.spawn(ctx, func() event { return listed(w.Entries(ctx, progress)) })
}

// setEntries takes the list, and has the exercises graded that were edited
// while no etude was watching.
func (s *session) setEntries(entries []workspace.Entry) {
	for i, entry := range entries {
		if s.graded[entry.ID] {
			entries[i].Grade = s.entries[i].Grade
		} else if entry.Verdict == "" && !s.isGrading(entry.ID) {
			s.backlog = append(s.backlog, entry.ID)
		}
	}
	s.entries = entries
}

// remember applies a change to the progress at once, and to its file soon.
func (s *session) remember(change workspace.Progress) {
	s.progress.Merge(change)
	s.unsaved <- change
}

// saveProgress writes the changes in order, so that no save waits for the disk.
func (s *session) saveProgress(w *workspace.Workspace) {
	defer s.endOnPanic()
	for change := range s.unsaved {
		if _, err := w.UpdateProgress(func(p *workspace.Progress) { p.Merge(change) }); err != nil {
			go s.send(notice(err.Error())) // the loop may be waiting to hand over a change
		}
	}
}
