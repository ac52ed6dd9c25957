package scaffold

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/value"
)

// A skeleton is the files of a new exercise.
type skeleton struct {
	Draft
	course    *course.Course
	spec      *course.Spec
	declared  *value.Declarations
	signature *value.Signature
	helpers   []string // the languages of the checkers
	dir       string
	files     map[string]string
	steps     []string // what the author is to do next
}

const attempts = `# Optional: solutions that students are likely to write, right or wrong.
# ` + "`etude verify`" + ` holds each to its verdict: "pass", "wrong", "slow", "crash", ...
# This one would lie in reference/%s/off-by-one/%s.
#
# [[attempt]]
# name = "off-by-one"
# verdict = "wrong"
# advice = "What to tell a student whose solution goes wrong in the same way."
`

const firstGroup = "# A group's points are won only if every one of its cases passes.\n[[group]]\nname = \"correctness\"\npoints = %d\n%s"

// add writes a file, and returns its path.
func (s *skeleton) add(path, content string) string {
	s.files[path] += content
	return path
}

func (s *skeleton) todo(what string, paths ...string) {
	if len(paths) == 0 {
		return
	}
	s.steps = append(s.steps, fmt.Sprintf("\n  %d. %s\n     %s\n", len(s.steps)+1, strings.Join(paths, "\n     "), what))
}

func (s *skeleton) write() error {
	kind, starter := s.spec.Kind, s.spec.Kind.Authoring.Start(s.signature)
	var stubs, references []string
	for _, name := range s.Languages {
		language, stub := s.course.Lang(name), ""
		if language.Authoring.Stub != nil {
			stub = language.Authoring.Stub(s.ID, kind.Mode, s.signature)
		}
		stubs = append(stubs, s.addSolution(s.dir, language, stub, true)...)
		// Any reference serves a language whose steps are not counted.
		if name == s.reference.Language {
			s.addSolution("reference/"+s.ID, language, s.reference.Text, false)
		} else if language.Counted() || len(s.course.Counted(s.Languages)) == 0 {
			references = append(references, s.addSolution("reference/"+s.ID, language, stub, false)...)
		}
	}
	s.add("reference/"+s.ID+"/attempts.toml", fmt.Sprintf(attempts, s.ID, s.course.FileNames(s.ID, s.spec, s.Languages[0])[0]))
	statement := s.add(s.dir+"README.md", "# "+s.Title+"\n\n"+authoring.Unwritten+starter.Task+"\n")
	spec := s.add(s.dir+"exercise.toml", "\n# Students ask for these one at a time, so put the gentlest first.\nhints = []\n")
	if !kind.HasInputs() {
		s.todo("Replace the sample Counter with what students are to write, left unimplemented.", stubs...)
		s.todo("Write the solution. It must pass every test.", references...)
		s.todo("Write the statement and the hints.", statement, spec)
		return s.writeTestFiles(starter)
	}
	s.add(spec, "\n# Examples are shown to the student and are worth no points.\n# A want is optional, and is held against the reference.\n"+
		"[[example]]\n"+starter.Input+starter.Want)
	s.todo("Write the solution. Every expected answer comes from running it.", references...)
	s.todo("Write the statement, and the examples and hints.", statement, spec)
	s.writeCases(starter)
	return nil
}

func (s *skeleton) writeTestFiles(starter course.Starter) error {
	var shown, hidden []string
	for _, name := range s.Languages {
		shownFile, hiddenFile, err := s.course.Lang(name).Authoring.Tests(s.ID)
		if err != nil {
			return err
		}
		shown = append(shown, s.add(s.dir+shownFile.Name, shownFile.Text))
		hidden = append(hidden, s.add(s.dir+"hidden/"+hiddenFile.Name, hiddenFile.Text))
	}
	hidden = append(hidden, s.add(s.dir+"hidden/tests.toml", fmt.Sprintf(firstGroup, 10, starter.Group)))
	s.todo("Write the tests that students see and practise on.", shown...)
	s.todo("Write the tests that give points, or put existing test files here.", hidden...)
	return nil
}

// writeCases writes the groups, the generator and the checkers.
func (s *skeleton) writeCases(starter course.Starter) {
	dir := s.dir + "hidden/"
	paths := []string{dir + "tests.toml"}
	for _, name := range slices.Sorted(maps.Keys(starter.Files)) {
		paths = append(paths, s.add(dir+name, starter.Files[name]))
	}
	small, large := starter.Group, "\n[[group.case]]\nname = \"a large input\"\n"+starter.Input
	hasGenerator := len(s.helpers) > 0 && len(s.signature.Params) > 0
	if hasGenerator {
		language := s.course.Lang(s.helpers[0])
		paths = append(paths, s.add(dir+"generate"+language.Extension, language.Authoring.Generator(s.spec.Kind.Mode, s.signature)))
		if starter.Repeat > 1 {
			small = fmt.Sprintf("repeat = %d  # inputs of each size\n", starter.Repeat) + small
		}
		small = "sizes = [1, 2, 3, 5, 8, 13]  # of the inputs that the generator makes\n" + small
		large = "sizes = [100, 200]  # with a slow attempt, `etude verify` proposes larger ones if need be\n"
	}
	points, speed := 6, "[[group]]\nname = \"speed\"\npoints = 4\nspeed = true\n"+large
	if !s.Speed {
		points, speed = 10, commentOut(speed)
	}
	s.add(paths[0], fmt.Sprintf(firstGroup, points, small)+"\n# In a speed group, a solution's steps are limited to a multiple of the reference's.\n"+speed)
	s.todo("Add the edge cases, and keep every input to what the statement allows.", paths...)
	if s.spec.Compare == course.Checker {
		var checkers []string
		for i, name := range s.helpers {
			language := s.course.Lang(name)
			checkers = append(checkers, s.add(dir+"check"+language.Extension, language.Authoring.Checker(s.signature, hasGenerator && i == 0)))
		}
		s.todo("Judge an answer, however odd it is.", checkers...)
	}
}

func commentOut(toml string) (comment string) {
	for line := range strings.Lines(toml) {
		comment += strings.TrimSpace("# "+line) + "\n"
	}
	return comment
}
