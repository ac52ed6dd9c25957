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
	course   *course.Course
	spec     *course.Spec
	declared *value.Declarations
	helpers  []string // the languages of the checkers
	dir      string
	files    map[string]string
	steps    []string // what the author is to do next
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

const pointsComment = "# A group's points are won only if every one of its cases passes.\n"

const firstGroup = "[[group]]\nname = %s\npoints = %d\n%s"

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

func (s *skeleton) start(f *value.Signature) course.Starter {
	return s.spec.Kind.Authoring.Start(s.declared, f)
}

func (s *skeleton) write() error {
	kind, starter := s.spec.Kind, s.start(s.declared.Functions[0])
	var stubs, references []string
	for _, name := range s.Languages {
		language, stub := s.course.Lang(name), ""
		if language.Authoring.Stub != nil {
			stub = language.Authoring.Stub(s.ID, kind.Mode, s.declared)
		}
		// A given module may be what declares them.
		hasModule := slices.ContainsFunc(s.Given, func(file string) bool { return s.course.LanguageOf(file) == name })
		if language.Authoring.DeclareErrors != nil && !hasModule {
			stub = language.Authoring.DeclareErrors(stub, s.Raises)
		}
		stubs = append(stubs, s.addSolution(s.dir, language, stub, true)...)
		// Any reference serves a language that runs programs only.
		if name == s.reference.Language {
			unwritten, err := s.addReference(language)
			if err != nil {
				return err
			}
			references = append(references, unwritten...)
		} else if language.Full || len(s.course.Full(s.Languages)) == 0 {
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
	s.add(spec, "\n# Examples are shown to the student and are worth no points.\n# A written answer is optional, and is held against the reference.")
	for _, f := range s.declared.Subjects() {
		s.add(spec, "\n[[example]]\n"+s.start(f).Input+s.start(f).Want)
	}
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
	hidden = append(hidden, s.add(s.dir+"hidden/tests.toml", pointsComment+fmt.Sprintf(firstGroup, `"correctness"`, 10, starter.Group)))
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
	canGenerate := func(f *value.Signature) bool {
		return len(s.helpers) > 0 && (len(f.Params) > 0 || f.Role == value.Constructor)
	}
	hasGenerator := slices.ContainsFunc(s.declared.Subjects(), canGenerate)
	if hasGenerator {
		language := s.course.Lang(s.helpers[0])
		paths = append(paths, s.add(dir+language.FileName("generate"), language.Authoring.Generator(s.spec.Kind.Mode, s.declared)))
	}
	var groups []string
	for i, f := range s.declared.Subjects() {
		groups = append(groups, s.groupsFor(f, canGenerate(f), i == 0))
	}
	s.add(paths[0], pointsComment+strings.Join(groups, "\n"))
	s.todo("Add the edge cases, and keep every input to what the statement allows.", paths...)
	if s.spec.Compare == course.Checker {
		var checkers []string
		for i, name := range s.helpers {
			language := s.course.Lang(name)
			checkers = append(checkers, s.add(dir+language.FileName("check"), language.Authoring.Checker(s.declared, hasGenerator && i == 0)))
		}
		s.todo("Judge an answer, however odd it is.", checkers...)
	}
}

// groupsFor returns a function's groups. The first function's show how to add one for speed.
func (s *skeleton) groupsFor(f *value.Signature, generated, first bool) string {
	starter, name, speedName := s.start(f), "correctness", "speed"
	if starter.Function != "" {
		name, speedName = f.Name, f.Name+", speed"
	}
	small, large := starter.Group, "\n[[group.case]]\nname = \"a large input\"\n"+starter.Input
	if generated {
		if starter.Repeat > 1 { // an exercise's cases are bounded
			small = fmt.Sprintf("repeat = %d  # inputs of each size\n", max(1, starter.Repeat/len(s.declared.Subjects()))) + small
		}
		small = starter.Function + "sizes = [1, 2, 3, 5, 8, 13]  # of the inputs that the generator makes\n" + small
		large = starter.Function + "sizes = [100, 200]  # with a slow attempt, `etude verify` proposes larger ones if need be\n"
	}
	points, speed := 6, "[[group]]\nname = "+course.TOML(speedName)+"\npoints = 4\nspeed = true\n"+large
	if !s.Speed {
		points, speed = 10, commentOut(speed)
	}
	groups := fmt.Sprintf(firstGroup, course.TOML(name), points, small)
	if first {
		return groups + "\n# In a speed group, a solution's steps are limited to a multiple of the reference's.\n" + speed
	} else if s.Speed {
		return groups + "\n" + speed
	}
	return groups
}

func commentOut(toml string) (comment string) {
	for line := range strings.Lines(toml) {
		comment += strings.TrimSpace("# "+line) + "\n"
	}
	return comment
}
