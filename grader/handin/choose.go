package handin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// A Solution is what was found for one exercise. Where there is nothing to
// grade, its Err is a grader.Ungradable.
type Solution struct {
	grader.Submission
	Note string // on the choice of the file, or why there is none
	// Doubtful says that a person should look: the grade may not be the one deserved.
	Doubtful bool
	// Misspelling tells of a function that seems misnamed, which matters only if the solution does not build.
	Misspelling string
	// Rivals are the files of the first few other solutions, which are not graded.
	Rivals []course.File
}

func (s Solution) refused(verdict grader.Verdict, note string) Solution {
	s.Note = text.Line(note)
	s.Err = grader.Ungradable{Verdict: verdict, Reason: s.Note}
	return s
}

// Read returns a solution for each exercise, and why any part of the hand-in
// was refused. It is safe for concurrent use.
func (c *Class) Read(h Handin, exercises []*course.Exercise) (solutions []Solution, refusals []string) {
	w := c.list(h.items)
	defer w.close()
	s := newSearch(c, exercises, w.files...)
	found, missing := make([][]candidate, len(exercises)), map[string]bool{}
	for i, e := range exercises {
		found[i] = s.candidates(e)
		missing[e.ID] = len(found[i]) == 0
	}
	unused := s.unused(w.files, missing)
	for i, e := range exercises {
		solution := s.choose(e, found[i])
		switch {
		case w.fault != nil:
			solution = solution.refused(grader.Error, w.fault.Error())
		case s.unread != nil && !slices.ContainsFunc(found[i], candidate.hasWork): // the solution may be in that file
			solution = solution.refused(grader.Error, s.unread.Error())
		case missing[e.ID]:
			solution = s.explainMissing(solution, unused)
		case !slices.ContainsFunc(found[i], candidate.hasWork):
			solution = s.explainStub(solution)
		case solution.Err == nil:
			solution.Misspelling = text.Line(s.misspelling(e, s.named[e.ID]))
		}
		solution.Note = text.Line(solution.Note)
		solutions = append(solutions, solution)
	}
	for _, refusal := range lists.First(w.refusals, maxListed) {
		refusals = append(refusals, text.Line(refusal))
	}
	return solutions, refusals
}

// choose picks among an exercise's candidates. Stubs and copies are no rivals.
func (s *search) choose(e *course.Exercise, found []candidate) Solution {
	language := e.Accepted(s.Language)[0]
	absent := Solution{Submission: grader.NewSubmission(e, language, e.Stubs.Prefer(language).Path, "")}
	if len(found) == 0 {
		return absent.refused(grader.Missing, "expected "+s.expectedNames(e))
	}
	var worked []candidate
	var paths []string
	for _, c := range found {
		isCopy := func(other candidate) bool {
			return other.Text() == c.Text() && other.Err == nil && c.Err == nil
		}
		if c.hasWork() && !slices.ContainsFunc(worked, isCopy) {
			worked, paths = append(worked, c), append(paths, c.Entry().Path)
		}
	}
	if len(worked) == 0 {
		return Solution{Submission: found[0].Submission}
	}
	best := worked[0]
	solution := Solution{Submission: best.Submission, Doubtful: len(worked) > 1 || best.Err != nil, Rivals: filesOf(worked[1:])}
	switch refusal, refused := errors.AsType[grader.Ungradable](best.Err); {
	case refused:
		return solution.refused(refusal.Verdict, refusal.Reason)
	case isMachineFault(best.Err):
		return solution.refused(grader.Error, best.Err.Error())
	case len(worked) > 1 && worked[1].rank == best.rank && worked[1].demerits == best.demerits && worked[1].Language == best.Language:
		absent.Doubtful, absent.Rivals = true, filesOf(worked)
		return absent.refused(grader.Missing, "not graded, as it could be any of "+listPaths(paths))
	case best.Err != nil:
		return solution.refused(grader.Build, best.Err.Error())
	case len(worked) > 1:
		solution.Note = fmt.Sprintf("graded %s, and not %s", paths[0], listPaths(paths[1:]))
	case best.rank > byName:
		solution.Note = fmt.Sprintf("graded %s in place of %s", paths[0], e.Stubs.Prefer(best.Language).Name())
	}
	if len(best.notes) > 0 {
		solution.Note, solution.Doubtful = strings.TrimPrefix(solution.Note+"; "+strings.Join(best.notes, "; "), "; "), true
	}
	return solution
}

func filesOf(candidates []candidate) (files []course.File) {
	for _, c := range lists.First(candidates, maxListed) {
		files = append(files, c.Files...)
	}
	return files
}

func (s *search) expectedNames(e *course.Exercise) string {
	var names []string
	for _, language := range e.Accepted(s.Language) {
		var files []string
		for _, stub := range e.StubFiles(language) {
			files = append(files, stub.Name())
		}
		names = append(names, strings.Join(files, " and "))
	}
	return strings.Join(names, " or ")
}

// unused returns the files that a missing solution could be in.
func (s *search) unused(files []file, missing map[string]bool) (paths []string) {
	for _, f := range files {
		stem, _ := split(f.name)
		stray := s.language(f.name) != "" && s.owner(f.name) == ""
		misnamed := missing[cmp.Or(s.owner(f.name), s.owners[Plain(stem)])] // in another language, or no source at all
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

// explainMissing adds what was found in place of a solution, if anything.
func (s *search) explainMissing(solution Solution, unused []string) Solution {
	note, slip := solution.Note, s.misspelling(solution.Exercise, s.strays)
	if len(unused) > 0 {
		note += ", and found " + listPaths(unused)
	}
	if strays := s.firstAccepted(s.strays, solution.Exercise); slip != "" {
		note += "; " + slip
	} else if len(unused) > 0 && len(strays) > 0 && solution.Exercise.Kind.HasFunctions() &&
		!slices.ContainsFunc(strays, func(f file) bool { return s.defines(f, solution.Exercise) }) {
		note += "; none defines " + strings.Join(s.wantedIn(strays[0], solution.Exercise), " or ")
	}
	solution.Doubtful = len(unused) > 0 || slip != ""
	return solution.refused(grader.Missing, note)
}

// explainStub tells if the work may lie in another file than the stub that was found.
func (s *search) explainStub(solution Solution) Solution {
	note := "found only the stub " + solution.Entry().Path
	if slip := s.misspelling(solution.Exercise, s.strays); slip != "" {
		solution.Note = note + "; " + slip
	} else if len(s.strays) > maxSearched {
		solution.Note = fmt.Sprintf("%s, and looked into just %d of the %s of other names", note, maxSearched, text.Count(len(s.strays), "file"))
	}
	solution.Doubtful = solution.Note != ""
	return solution
}

// misspelling tells of a function whose name is nearly the exercise's in one of the files, or is empty.
func (s *search) misspelling(e *course.Exercise, files []file) string {
	if !e.Kind.HasFunctions() {
		return ""
	}
	for _, f := range s.firstAccepted(files, e) {
		if s.defines(f, e) {
			continue
		}
		// A name that another exercise asks for is no slip.
		defined := s.functions(f)
		for _, other := range s.exercises {
			defined = slices.DeleteFunc(defined, func(name string) bool { return slices.Contains(s.wantedIn(f, other), name) })
		}
		for _, wanted := range s.wantedIn(f, e) {
			if near := text.Nearest(wanted, defined); near != "" {
				return fmt.Sprintf("%s defines %s, not %s", f.path, text.Clip(near, 100), wanted)
			}
		}
	}
	return ""
}

const maxListed = 5

func listPaths(paths []string) string {
	shown := text.Clip(strings.Join(lists.First(paths, maxListed), ", "), 1000)
	if len(paths) > maxListed {
		shown += fmt.Sprintf(" and %s more", text.Number(len(paths)-maxListed))
	}
	return shown
}
