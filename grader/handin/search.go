package handin

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// maxSearched is how many files of each sort are read in search of one exercise's solution.
const maxSearched = 100

// How plainly a file is an exercise's solution, best first.
const (
	inPlace = iota
	byName
	byNearName
	byContent
)

// A candidate is a file that may be an exercise's solution.
type candidate struct {
	grader.Submission
	rank int
}

// hasWork tells a solution from a stub, which may be that of an older pack.
func (c candidate) hasWork() bool {
	isOutline := c.Lang().Reading.IsOutline
	return !c.IsStub() && (isOutline == nil || !isOutline(c.Entry().Text))
}

// A search looks for solutions in one hand-in.
type search struct {
	*Class
	exercises []*course.Exercise
	inCourse  bool              // the hand-in is the course itself, so each file equals its stub
	named     map[string][]file // by exercise id
	strays    []file            // source files that are named after no exercise
	contents  map[string]content
	used      map[string]bool // paths
	unread    error           // the machine's fault in reading some file
}

type content struct {
	text string
	err  error
}

func newSearch(c *Class, exercises []*course.Exercise, files ...file) *search {
	s := &search{Class: c, exercises: exercises, named: map[string][]file{}, contents: map[string]content{}, used: map[string]bool{}}
	for _, f := range files {
		if c.language(f.name) == "" || c.isCourseMaterial(f) {
			continue
		} else if id := c.owner(f.name); id != "" {
			s.named[id] = append(s.named[id], f)
		} else {
			s.strays = append(s.strays, f)
		}
	}
	return s
}

// candidates returns the files that could be an exercise's solution, best first.
func (s *search) candidates(e *course.Exercise) (found []candidate) {
	add := func(f file, rank int) {
		s.used[f.path], found = true, append(found, candidate{s.submission(f, e), rank})
	}
	for _, f := range s.searched(s.named[e.ID], e) {
		switch language := s.language(f.name); {
		case strings.HasSuffix("/"+f.path, "/"+e.Course.SolutionPath(e.ID, language)):
			add(f, inPlace)
		case f.name == e.Course.FileName(e.ID, language):
			add(f, byName)
		default:
			add(f, byNearName)
		}
	}
	// Only a function can be told by its content beside a file of the right name.
	if len(found) == 0 || asksForFunctions(e) {
		for _, f := range s.searched(s.strays, e) {
			if s.isMeantFor(f, e) {
				add(f, byContent)
			}
		}
	}
	// Last, as in another exercise's file a function of this name may be just a helper.
	if asksForFunctions(e) && !slices.ContainsFunc(found, candidate.hasWork) {
		for _, f := range s.searched(s.ofOthers(e), e) {
			if s.defines(f, e) && !s.isAskedFor(f, e) {
				add(f, byContent)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(a.rank-b.rank, slices.Index(e.Accepted(s.Language), a.Language)-slices.Index(e.Accepted(s.Language), b.Language))
	})
	return found
}

// searched returns the first files that are in a language accepted for the exercise.
func (s *search) searched(files []file, e *course.Exercise) []file {
	files = slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !slices.Contains(e.Accepted(s.Language), s.language(f.name)) })
	return files[:min(len(files), maxSearched)]
}

// ofOthers returns the files that are named after other exercises.
func (s *search) ofOthers(e *course.Exercise) (files []file) {
	for _, id := range s.course.IDs {
		if id != e.ID {
			files = append(files, s.named[id]...)
		}
	}
	return files
}

// asksForFunctions reports whether a solution can be known by what it defines.
func asksForFunctions(e *course.Exercise) bool { return e.Kind.Mode == lang.CallFunctions }

// wantedIn returns the names of the functions or the class that an exercise asks for, as a file's language spells them.
func (s *search) wantedIn(f file, e *course.Exercise) (names []string) {
	for _, function := range e.Subjects() {
		if asksForFunctions(e) {
			names = append(names, s.course.Lang(s.language(f.name)).Style.Function(function))
		}
	}
	return names
}

// functions returns those that a file defines.
func (s *search) functions(f file) []string {
	return s.course.Lang(s.language(f.name)).Reading.Functions(s.read(f).text)
}

// ownFunctions returns those of an exercise's that a file defines, apart from some names.
func (s *search) ownFunctions(f file, e *course.Exercise, apart ...string) []string {
	defined := s.functions(f)
	return slices.DeleteFunc(s.wantedIn(f, e), func(name string) bool { return !slices.Contains(defined, name) || slices.Contains(apart, name) })
}

func (s *search) defines(f file, e *course.Exercise) bool { return len(s.ownFunctions(f, e)) > 0 }

// isAskedFor reports whether the exercise that a file is named after asks for all
// that the file defines of e's.
func (s *search) isAskedFor(f file, e *course.Exercise) bool {
	owner, err := s.course.Exercise(s.owner(f.name))
	if err != nil {
		return true // it cannot be ruled out
	}
	l := s.course.Lang(s.language(f.name))
	stub, _ := owner.Stubs.In(l.Name)
	return len(s.ownFunctions(f, e, slices.Concat(s.wantedIn(f, owner), l.Reading.Functions(stub.Text))...)) == 0
}

// isMeantFor reports whether a file that is named after no exercise can only be meant for this one.
func (s *search) isMeantFor(f file, e *course.Exercise) bool {
	stem, _ := split(f.name)
	hinted := Plain(path.Base(path.Dir(f.path))) == Plain(e.ID) || s.longestIDIn(Plain(stem)) == e.ID
	if !asksForFunctions(e) {
		return hinted || len(s.exercises) == 1 && len(s.strays) == 1
	}
	var shared []string
	for _, other := range s.exercises {
		if other != e && !hinted {
			shared = append(shared, s.wantedIn(f, other)...)
		}
	}
	return len(s.ownFunctions(f, e, shared...)) > 0
}

func (s *search) longestIDIn(stem string) (id string) {
	for _, other := range s.course.IDs {
		if len(other) > len(id) && strings.Contains(stem, Plain(other)) {
			id = other
		}
	}
	return id
}

func (s *search) submission(f file, e *course.Exercise) grader.Submission {
	language, c := s.language(f.name), s.read(f)
	submission := grader.NewSubmission(e, language, f.path, c.text)
	if s.inCourse {
		submission = grader.FromFile(e, submission.Entry())
	}
	submission.Err = c.err
	return submission
}

func (s *search) read(f file) content {
	c, ok := s.contents[f.path]
	if !ok {
		c.text, c.err = f.text()
		if s.contents[f.path] = c; isMachineFault(c.err) {
			s.unread = c.err
		}
	}
	return c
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
