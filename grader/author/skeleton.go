package author

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/value"
)

// The templates end in .txt, so that no tool takes them for etude's own source.
//
//go:embed templates
var templates embed.FS

// template returns a template with each {{key}} of the pairs replaced.
func template(name string, pairs ...string) string {
	content, err := templates.ReadFile("templates/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{{" + pairs[i] + "}}"
	}
	return strings.NewReplacer(pairs...).Replace(string(content))
}

func (s *skeleton) write() {
	dir := "exercises/" + s.ID + "/"
	var stubs, references []string
	for _, language := range s.Languages {
		name := s.course.FileName(s.ID, language)
		s.files[dir+name], stubs = s.stub(language), append(stubs, dir+name)
		// Any reference serves a language whose steps are not counted.
		if isCounted(language) || !slices.ContainsFunc(s.Languages, isCounted) {
			path := "reference/" + s.ID + "/" + name
			s.files[path], references = s.stub(language), append(references, path)
		}
	}
	if s.Kind == "tests" {
		s.todo("Replace the sample Counter with what students are to write, left unimplemented.", stubs...)
		s.todo("Write the solution. It must pass every test.", references...)
	} else {
		s.todo("Write the solution. Every expected answer comes from running it.", references...)
	}
	s.files[dir+"README.md"] = s.statement()
	s.files[dir+"exercise.toml"] = s.spec()
	s.files["reference/"+s.ID+"/attempts.toml"] = template("attempts.toml", "id", s.ID, "file", s.course.FileName(s.ID, s.Languages[0]))
	if s.Kind == "tests" {
		s.todo("Write the statement and the hints.", dir+"README.md", dir+"exercise.toml")
		s.writeTestFiles(dir)
		return
	}
	s.todo("Write the statement, and the examples and hints.", dir+"README.md", dir+"exercise.toml")
	s.writeCases(dir + "hidden/")
	if s.Compare == course.Checker {
		var checkers []string
		for _, language := range s.checkers {
			path := dir + "hidden/check" + s.course.Extension(language)
			s.files[path], checkers = s.checker(language), append(checkers, path)
		}
		s.todo("Judge an answer, however odd it is.", checkers...)
	}
}

func (s *skeleton) todo(what string, paths ...string) {
	s.steps = append(s.steps, [2]string{strings.Join(paths, "\n"), what})
}

func (s *skeleton) stub(language string) string {
	signature, comment := s.signature, "See README.md."
	switch {
	case s.Kind == "tests":
		return s.sample("counter", language)
	case s.Kind == "program":
		signature, comment = nil, "Read standard input and print the answer; see README.md."
	case language == "go":
		comment = signature.Name + " is described in README.md."
	case signature.Fails:
		comment += " Raise ValueError where there is no answer."
	}
	switch language {
	case "go":
		return golang.Stub(s.ID, signature, comment)
	case "python":
		return python.Stub(signature, comment)
	case "c":
		return template("program.c")
	}
	return ""
}

// sample returns a file of the sample exercise of the kind Tests.
func (s *skeleton) sample(name, language string) string {
	return template(name+s.course.Extension(language), "package", golang.PackageName(s.ID), "module", strings.ReplaceAll(s.ID, "-", "_"))
}

func (s *skeleton) statement() string {
	what := map[string]string{
		"function": "say what `" + s.signature.Name + "` takes and returns, and how large its input can be.",
		"program":  "say what the program reads and prints, and how large its input can be.",
		"tests":    "say what the student is to write, and how it must behave.",
	}[s.Kind]
	return "# " + s.Title + "\n\n" + unwritten + what + "\n"
}

func (s *skeleton) spec() string {
	var spec strings.Builder
	set := func(key string, v any, needed bool) {
		if needed {
			spec.WriteString(key + " = " + quote(v) + "\n")
		}
	}
	set("title", s.Title, true)
	set("chapter", s.Chapter, s.Chapter != "")
	set("kind", s.Kind, s.Kind != "function")
	set("signature", s.Signature, s.Signature != "")
	set("types", s.Types, s.Types != "")
	set("compare", s.Compare, s.Compare != "")
	set("languages", s.Languages, s.narrowed)
	spec.WriteString("\n# Students ask for these one at a time, so put the gentlest first.\nhints = []\n")
	if s.Kind != "tests" {
		spec.WriteString("\n# Examples are shown to the student and are worth no points.\n# A want is optional, and is held against the reference.\n")
		spec.WriteString("[[example]]\n" + s.sampleInput() + "\n" + s.sampleWant())
	}
	return spec.String()
}

func (s *skeleton) sampleInput() string {
	if s.Kind == "program" {
		return "input = " + quote(sampleText)
	}
	return "args = " + value.SampleTOML(s.signature.Input())
}

// sampleText is a program's input, in the form that its generator starts with.
const sampleText = "3\n1 2 3\n"

func (s *skeleton) sampleWant() (lines string) {
	var results []string
	for _, result := range s.signature.Results {
		results = append(results, value.SampleTOML(result.Type))
	}
	if len(results) == 1 {
		lines = "# want = " + results[0] + "\n"
	} else if len(results) > 1 {
		lines = "# want = [" + strings.Join(results, ", ") + "]\n"
	}
	if s.signature.Fails {
		lines += "# error = true  # where the call must fail\n"
	}
	return lines
}

func (s *skeleton) writeCases(dir string) {
	paths := []string{dir + "tests.toml"}
	sources, written := "", "[[group.case]]\nname = \"a small input\"\n"+s.sampleInput()+"\n"
	if s.Kind == "program" {
		s.files[dir+"1.in"], paths = sampleText, append(paths, dir+"1.in")
		sources, written = "files = [\"*.in\"]  # in this folder; 1.out, if there, is held against the reference\n", ""
	}
	speed := "sizes = [100, 200]  # with a slow attempt, `etude verify` proposes larger ones if need be\n"
	if s.Helpers != "" && len(s.signature.Params) > 0 {
		path := dir + "generate" + s.course.Extension(s.Helpers)
		s.files[path], paths = s.generator(), append(paths, path)
		sources += "sizes = [1, 2, 3, 5, 8, 13]  # one input from the generator for each\n"
	} else {
		speed = "\n[[group.case]]\nname = \"a large input\"\n" + s.sampleInput() + "\n"
	}
	if written != "" {
		written = "\n# Inputs written out, as in an example. Students see only the name.\n" + written
	}
	s.files[paths[0]] = s.groups(sources+written, speed)
	s.todo("Add the edge cases, and keep every input to what the statement allows.", paths...)
}

// groups returns tests.toml. Unless it was asked for, the speed group is a comment.
func (s *skeleton) groups(correctness, speed string) string {
	points := 6
	speed = fmt.Sprintf("[[group]]\nname = \"speed\"\npoints = 4\nspeed = true\n%s", speed)
	if !s.Speed {
		points, speed = 10, strings.ReplaceAll("# "+strings.ReplaceAll(strings.TrimSuffix(speed, "\n"), "\n", "\n# ")+"\n", "# \n", "#\n")
	}
	return template("tests.toml", "points", fmt.Sprint(points), "correctness", correctness, "speed", speed)
}

func (s *skeleton) writeTestFiles(dir string) {
	var shown, hidden []string
	for _, language := range s.Languages {
		pattern := map[string]string{"go": "%s_test.go", "python": "test_%s.py"}[language]
		shown, hidden = append(shown, dir+fmt.Sprintf(pattern, "shown")), append(hidden, dir+"hidden/"+fmt.Sprintf(pattern, "hidden"))
		s.files[shown[len(shown)-1]], s.files[hidden[len(hidden)-1]] = s.sample("shown", language), s.sample("hidden", language)
	}
	s.files[dir+"hidden/tests.toml"] = template("test-groups.toml")
	s.todo("Write the tests that students see and practise on.", shown...)
	s.todo("Write the tests that give points, or put existing test files here.", append(hidden, dir+"hidden/tests.toml")...)
}

func (s *skeleton) checker(language string) string {
	signature := s.signature.Checker()
	if language == "python" {
		return python.Stub(signature, "Raise ValueError, with the reason, if got is no right answer.\n\n"+
			"want is the reference's answer. got may be anything of its type.\n")
	}
	if s.Helpers == "go" && len(s.signature.Params) > 0 { // the generator beside it declares them
		signature.Structs = nil
	}
	return golang.Stub("hidden", signature, "Check returns the reason if got is no right answer, and else nil.\n"+
		"want is the reference's answer. got may be anything of its type.")
}
