package handin

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/text"
)

// maxSearched is how many files are read in search of one exercise's solution.
const maxSearched = 100

// A Solution is what was found for one exercise.
type Solution struct {
	grader.Submission
	// Verdict is set where there is nothing to grade, and Note then says why.
	Verdict grader.Verdict
	Note    string
	// Doubtful says that a person should look: the grade may not be the one deserved.
	Doubtful bool
}

// How plainly a file is an exercise's solution, best first.
const (
	inPlace = iota
	byName
	byNearName
	byContent
)

type candidate struct {
	grader.Submission
	rank int
	stub bool
}

// A search looks for solutions in one hand-in.
type search struct {
	*Class
	exercises []*course.Exercise
	named     map[string][]file // by exercise id
	strays    []file            // source files that are named after no exercise
	texts     map[string]grader.Submission
	used      map[string]bool // paths
}

// Read returns a solution for each exercise, and why any part of the hand-in
// was refused. It is safe for concurrent use.
func (c *Class) Read(h Handin, exercises []*course.Exercise) (solutions []Solution, refusals []string) {
	w := c.list(h.items)
	defer w.close()
	s := search{Class: c, exercises: exercises, named: map[string][]file{}, texts: map[string]grader.Submission{}, used: map[string]bool{}}
	for _, f := range w.files {
		if c.language(f.name) == "" || c.isCourseMaterial(f) {
			continue
		} else if id := c.owner(f.name); id != "" {
			s.named[id] = append(s.named[id], f)
		} else {
			s.strays = append(s.strays, f)
		}
	}
	for _, e := range exercises {
		solutions = append(solutions, s.choose(e, s.candidates(e)))
	}
	unused := s.unused(w.files, solutions)
	for i := range solutions {
		solution := &solutions[i]
		if _, unread := errors.AsType[*fs.PathError](solution.Err); unread || w.fault != nil {
			solution.Verdict, solution.Note = grader.Error, cmp.Or(w.fault, solution.Err).Error()
		} else if solution.Verdict == grader.Missing && !solution.Doubtful && len(unused) > 0 {
			solution.Note, solution.Doubtful = solution.Note+", and found "+listed(unused), true
		}
		solution.Note = text.Line(solution.Note)
	}
	for _, refusal := range w.refusals[:min(len(w.refusals), maxListed)] {
		refusals = append(refusals, text.Line(refusal))
	}
	return solutions, refusals
}

// unused returns the files that a missing solution could be in.
func (s *search) unused(files []file, solutions []Solution) (paths []string) {
	for _, f := range files {
		stray := s.language(f.name) != "" && s.owner(f.name) == "" && !s.isCourseMaterial(f)
		stem, _ := split(f.name)
		owner := cmp.Or(s.owner(f.name), s.owners[Plain(stem)]) // in another language, or no source at all
		misnamed := slices.ContainsFunc(solutions, func(found Solution) bool { return found.Exercise.ID == owner && found.Verdict == grader.Missing })
		switch {
		case s.used[f.path] || s.isCourseMaterial(f):
		case !f.mode.IsRegular():
			paths = append(paths, f.path+" (a link)")
		case stray || misnamed || isOtherArchive(f.name) || len(s.used) == 0:
			paths = append(paths, f.path)
		}
	}
	return paths
}

// candidates returns the files that could be an exercise's solution, best first.
func (s *search) candidates(e *course.Exercise) (found []candidate) {
	add := func(f file, rank int) {
		submission := s.read(f, e)
		s.used[f.path], found = true, append(found, candidate{submission, rank, isOnlyStub(submission)})
	}
	for _, f := range s.named[e.ID][:min(len(s.named[e.ID]), maxSearched)] {
		switch language := s.language(f.name); {
		case !slices.Contains(e.Accepted(s.Language), language):
		case strings.HasSuffix("/"+f.path, "/"+e.Course.SolutionPath(e.ID, language)):
			add(f, inPlace)
		case f.name == e.Course.FileName(e.ID, language):
			add(f, byName)
		default:
			add(f, byNearName)
		}
	}
	// Only a function can be told by its content beside a file of the right name.
	if len(found) == 0 || e.Kind == course.Function {
		for _, f := range s.strays[:min(len(s.strays), maxSearched)] {
			if slices.Contains(e.Accepted(s.Language), s.language(f.name)) && s.isPlainly(f, e) {
				add(f, byContent)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(a.rank-b.rank, slices.Index(e.Accepted(s.Language), a.Language)-slices.Index(e.Accepted(s.Language), b.Language))
	})
	return found
}

// isPlainly reports whether a file of another name can only be meant for the exercise.
func (s *search) isPlainly(f file, e *course.Exercise) bool {
	stem, _ := split(f.name)
	hinted := Plain(path.Base(path.Dir(f.path))) == Plain(e.ID) || s.longestIDIn(Plain(stem)) == e.ID
	if e.Kind != course.Function {
		return hinted || len(s.exercises) == 1 && len(s.strays) == 1
	}
	namesake := slices.ContainsFunc(s.exercises, func(other *course.Exercise) bool {
		return other != e && other.Kind == course.Function && other.Signature.Name == e.Signature.Name
	})
	declaration := fmt.Sprintf(`(?m)^(func\s+%s|def\s+%s)\s*[(\[]`, e.Signature.Name, python.Name(e.Signature.Name))
	return (hinted || !namesake) && regexp.MustCompile(declaration).MatchString(s.read(f, e).Entry().Text)
}

func (s *search) longestIDIn(stem string) (id string) {
	for _, other := range s.course.IDs {
		if len(other) > len(id) && strings.Contains(stem, Plain(other)) {
			id = other
		}
	}
	return id
}

func (s *search) read(f file, e *course.Exercise) grader.Submission {
	submission, ok := s.texts[f.path]
	if !ok {
		submission = grader.NewSubmission(nil, s.language(f.name), f.path, "")
		submission.Files[0].Text, submission.Err = f.text()
		s.texts[f.path] = submission
	}
	submission.Exercise = e
	return submission
}

func (f file) text() (string, error) {
	if !f.mode.IsRegular() {
		return "", fmt.Errorf("%s is a link; hand in the file itself", f.path)
	}
	opened, err := f.open()
	var data []byte
	if err == nil {
		defer opened.Close()
		data, err = text.ReadAtMost(opened, course.MaxSource)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.path, err)
	}
	return text.Decode(data), nil
}

// choose picks among an exercise's candidates. Stubs and copies are no rivals.
func (s *search) choose(e *course.Exercise, found []candidate) Solution {
	absent := grader.NewSubmission(e, e.Accepted(s.Language)[0], e.Course.SolutionPath(e.ID, e.Accepted(s.Language)[0]), "")
	if len(found) == 0 {
		var names []string
		for _, language := range e.Accepted(s.Language) {
			names = append(names, e.Course.FileName(e.ID, language))
		}
		return Solution{Submission: absent, Verdict: grader.Missing, Note: "expected " + strings.Join(names, " or ")}
	}
	var worked []candidate
	var paths []string
	for _, c := range found {
		if !c.stub && !slices.ContainsFunc(worked, func(other candidate) bool {
			return other.Entry().Text == c.Entry().Text && other.Err == nil && c.Err == nil
		}) {
			worked, paths = append(worked, c), append(paths, c.Entry().Path)
		}
	}
	if len(worked) == 0 && len(s.strays) > maxSearched {
		note := fmt.Sprintf("found only the stub %s, and looked into just %d of the %s of other names", found[0].Entry().Path, maxSearched, text.Count(len(s.strays), "file"))
		return Solution{Submission: found[0].Submission, Note: note, Doubtful: true}
	} else if len(worked) == 0 {
		return Solution{Submission: found[0].Submission}
	}
	best := worked[0]
	solution := Solution{Submission: best.Submission, Doubtful: len(worked) > 1}
	switch {
	case len(worked) > 1 && worked[1].rank == best.rank && worked[1].Language == best.Language:
		solution.Submission, solution.Verdict, solution.Note = absent, grader.Missing, "not graded, as it could be any of "+listed(paths)
	case best.Err != nil:
		solution.Verdict, solution.Note, solution.Doubtful = grader.Build, best.Err.Error(), true
	case len(worked) > 1:
		solution.Note = fmt.Sprintf("graded %s, and not %s", best.Entry().Path, listed(paths[1:]))
	case best.rank > byName:
		solution.Note = fmt.Sprintf("graded %s in place of %s", best.Entry().Path, e.Course.FileName(e.ID, best.Language))
	}
	return solution
}

const maxListed = 5

func listed(paths []string) string {
	shown := text.Clip(strings.Join(paths[:min(len(paths), maxListed)], ", "), 1000)
	if len(paths) > maxListed {
		shown += fmt.Sprintf(" and %s more", text.Number(len(paths)-maxListed))
	}
	return shown
}
