package watch

import (
	"maps"

	"example.com/etude/grader/workspace"
)

// survey finds out in the background how every exercise stands, and has those
// graded that were edited while no etude was watching.
func (s *session) survey() {
	known := map[string]workspace.Entry{}
	for _, entry := range s.entries {
		known[entry.ID] = entry
	}
	s.entries = nil
	for _, id := range s.workspace.Course.IDs {
		entry := known[id]
		entry.ID = id
		s.entries = append(s.entries, entry)
	}
	s.surveys++
	s.gradedSince = map[string]bool{}
	w, progress, turn := s.workspace, s.progress, s.surveys
	progress.Grades = maps.Clone(progress.Grades)
	s.beside(func() {
		entries := w.Entries(s.ctx, progress)
		s.do(func() {
			if turn != s.surveys {
				return
			}
			for i, entry := range entries {
				if s.gradedSince[entry.ID] {
					entries[i].Grade = s.entries[i].Grade
				} else if entry.Verdict == "" && (s.run == nil || s.run.id != entry.ID) {
					s.backlog = append(s.backlog, entry.ID)
				}
			}
			s.entries = entries
		})
	})
}

// keepWriting saves changes to the progress, in order and away from the loop.
func (s *session) keepWriting(w *workspace.Workspace) {
	for change := range s.writes {
		progress, err := w.Remember(func(p *workspace.Progress) {
			change(p)
			for range len(s.writes) { // one write serves all that are waiting
				(<-s.writes)(p)
			}
		})
		if err != nil || progress.Notice != "" {
			s.beside(func() { s.do(func() { s.heed(progress, err) }) })
		}
	}
}

// heed tells the student of any trouble with the progress file.
func (s *session) heed(progress workspace.Progress, err error) {
	if err != nil {
		s.notify(err.Error())
	} else if progress.Notice != "" {
		s.notify(progress.Notice)
	}
}
