package handin

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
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
	rank       int
	demerits   int      // tell apart those of one rank: fewer is better
	lacksEntry bool     // the stub stands in for it
	notes      []string // on how it was put together, which a person should look at
}

// hasWork tells a solution from a stub, which may be that of an older pack.
func (c candidate) hasWork() bool {
	if c.IsStub() {
		return false
	} else if len(c.Files) == 1 {
		isOutline := c.Lang().Reading.IsOutline
		return isOutline == nil || !isOutline(c.Entry().Text)
	}
	return c.Own || c.Err != nil || !slices.EqualFunc(c.Files, c.Stubs(),
		func(file, stub course.File) bool { return !c.HasWork(file, stub) })
}

// A search looks for solutions in one hand-in.
type search struct {
	*Class
	exercises []*course.Exercise
	inCourse  bool              // the hand-in is the course itself, so each file equals its stub
	named     map[string][]file // by exercise id
	listed    map[string][]file // by the id of an exercise that has their names under files
	strays    []file            // source files that are named after no exercise
	contents  map[string]content
	used      map[string]bool // paths
	unread    error           // the machine's fault in reading some file
}

type content struct {
	course.File
	err error
}

func newSearch(c *Class, exercises []*course.Exercise, files ...file) *search {
	s := &search{Class: c, exercises: exercises, named: map[string][]file{}, listed: map[string][]file{}, contents: map[string]content{}, used: map[string]bool{}}
	for _, f := range files {
		if c.language(f.name) == "" || c.isCourseMaterial(f) {
			continue
		}
		// Where names repeat from one exercise to another, the folder decides.
		claimants, _ := c.claimants(f.name)
		owner, home := c.owner(f.name), c.folderOwner(f)
		if slices.Contains(claimants, home) {
			claimants = []string{home}
			if owner != home {
				owner = ""
			}
		} else if home != "" && (home == owner || strings.Contains("/"+f.path, "/exercises/"+home+"/") && !c.gives(home, f.name)) {
			claimants = nil
		} else if home != "" && c.gives(home, f.name) {
			continue
		}
		for _, id := range claimants {
			s.listed[id] = append(s.listed[id], f)
		}
		if owner != "" {
			s.named[owner] = append(s.named[owner], f)
		} else if claimants == nil {
			s.strays = append(s.strays, f)
		}
	}
	return s
}

// candidates returns the files that could be an exercise's solution, best first.
func (s *search) candidates(e *course.Exercise) (found []candidate) {
	for _, language := range e.Accepted(s.Language) {
		found = append(found, s.assembled(e, language)...)
	}
	add := func(f file, rank int) {
		if !s.isPartOf(f, e) {
			s.used[f.path], found = true, append(found, s.candidate(f, e, rank))
		}
	}
	for _, f := range s.firstAccepted(s.named[e.ID], e) {
		stub := e.Stubs.Prefer(s.language(f.name))
		switch isNamed := slices.Contains(course.Forms(s.course.Lang(stub.Language), stub.Name()), f.name); {
		case isNamed && strings.HasSuffix("/"+f.path, "/"+e.Dir()+"/"+f.name):
			add(f, inPlace)
		case isNamed:
			add(f, byName)
		default:
			add(f, byNearName)
		}
	}
	// Only a function can be told by its content beside a file of the right name.
	if !slices.ContainsFunc(found, func(c candidate) bool { return !c.lacksEntry }) || e.Kind.HasFunctions() {
		for _, f := range s.firstAccepted(s.strays, e) {
			if s.isMeantFor(f, e) {
				add(f, byContent)
			}
		}
	}
	// Last, as in another exercise's file a function of this name may be just a helper.
	if e.Kind.HasFunctions() && !slices.ContainsFunc(found, candidate.hasWork) {
		for _, f := range s.firstAccepted(s.ofOthers(e), e) {
			if s.defines(f, e) && !s.isAskedFor(f, e) {
				add(f, byContent)
			}
		}
	}
	// An entry under another name is better than none.
	if slices.ContainsFunc(found, func(c candidate) bool { return !c.lacksEntry && c.rank > byName }) {
		found = slices.DeleteFunc(found, func(c candidate) bool { return c.lacksEntry })
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(a.rank-b.rank, slices.Index(e.Accepted(s.Language), a.Language)-slices.Index(e.Accepted(s.Language), b.Language), a.demerits-b.demerits)
	})
	return found
}

// firstAccepted returns the first files that are in a language accepted for the exercise.
func (s *search) firstAccepted(files []file, e *course.Exercise) []file {
	files = lists.Filter(files, func(f file) bool { return slices.Contains(e.Accepted(s.Language), s.language(f.name)) })
	return lists.First(files, maxSearched)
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

// wantedIn returns the names of the functions or the class that an exercise asks for, as a file's language spells them.
func (s *search) wantedIn(f file, e *course.Exercise) (names []string) {
	for _, function := range e.Subjects() {
		if e.Kind.HasFunctions() {
			names = append(names, s.course.Lang(s.language(f.name)).Style.Function(function))
		}
	}
	return names
}

// functions returns those that a file defines.
func (s *search) functions(f file) []string {
	return s.course.Lang(s.language(f.name)).Reading.Functions(s.read(f).Text)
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
	if !e.Kind.HasFunctions() {
		takers := lists.Filter(s.exercises, func(other *course.Exercise) bool {
			return slices.Contains(other.Accepted(s.Language), s.language(f.name))
		})
		return hinted || len(takers) == 1 && len(s.strays) == 1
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

// candidate makes a file the entry of a solution. Any further files are looked for beside it.
func (s *search) candidate(f file, e *course.Exercise, rank int) candidate {
	read := s.read(f)
	c := s.assemble(e, read.Language, path.Dir(f.path), &read)
	c.rank = rank
	if course.IsNotebook(f.name) != course.IsNotebook(e.Stubs.Prefer(read.Language).Path) {
		c.demerits++ // of a notebook and its export, the one that was asked for
	}
	return c
}

func (s *search) read(f file) content {
	c, ok := s.contents[f.path]
	if !ok {
		c.File, c.err = f.source(s.course.Lang(s.language(f.name)))
		if s.contents[f.path] = c; isMachineFault(c.err) {
			s.unread = c.err
		}
	}
	return c
}

func (f file) source(l *lang.Language) (course.File, error) {
	source := course.File{Path: f.path, Language: l.Name}
	if !f.mode.IsRegular() {
		return source, fmt.Errorf("%s is a link; hand in the file itself", f.path)
	}
	_, extension := split(f.name)
	limit := int64(course.MaxSource)
	if course.IsNotebook(extension) {
		limit = course.MaxNotebook
	}
	opened, err := f.open()
	var data []byte
	if err == nil {
		defer opened.Close()
		data, err = text.ReadAtMost(opened, limit)
	}
	if err != nil {
		return source, fmt.Errorf("%s: %w", f.path, err)
	}
	if course.IsNotebook(extension) {
		source, err = course.ParseNotebook(f.path, text.Decode(data), l)
		source.Notebook = "" // a class's outputs are not to be kept in memory
		return source, err
	}
	source.Text = text.Decode(data)
	return source, nil
}
