package exercism

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/text"
)

// A language is what differs between tracks.
type language struct {
	*lang.Language
	findTests func(source string) []test
	// unwritten, if any, matches how the track's stubs mark what is not implemented.
	unwritten func() *regexp.Regexp
	// header, if any, matches the line that all files of an exercise must have alike.
	header func() *regexp.Regexp
}

// languages has them by the slugs of their tracks.
var languages = map[string]language{
	"go":     {golang.Language, goTests, text.Pattern(`(?im)^([ \t]+)panic\("[^"\n]*implement[^"\n]*"\)`), text.Pattern(`(?m)^package \w+`)},
	"python": {python.Language, pythonTests, nil, nil},
}

// markUnwritten puts etude's mark in place of the track's, so that a task not begun is no crash.
func (l language) markUnwritten(stub string) string {
	if l.unwritten == nil {
		return stub
	}
	return l.unwritten().ReplaceAllString(stub, `${1}panic("not implemented")`)
}

// withHeaderOf gives an example the package of its stub, as the track's own check of it does.
func (l language) withHeaderOf(stub, example string) string {
	if l.header == nil {
		return example
	} else if own, wanted := l.header().FindStringIndex(example), l.header().FindString(stub); own != nil && wanted != "" {
		return example[:own[0]] + wanted + example[own[1]:]
	}
	return example
}

// A test belongs to the task of that number, or to none that it names if that is 0.
type test struct {
	name string
	task int
}

var goTask = text.Pattern(`testRunnerTaskID=(\d+)`)

func goTests(source string) (tests []test) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments|parser.SkipObjectResolution) // building it tells of errors
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok || f.Recv != nil || f.Name.Name == "TestMain" || !strings.HasPrefix(f.Name.Name, "Test") && !strings.HasPrefix(f.Name.Name, "Example") {
			continue
		}
		t := test{name: f.Name.Name}
		if mark := goTask().FindStringSubmatch(f.Doc.Text()); mark != nil {
			t.task, _ = strconv.Atoi(mark[1])
		}
		tests = append(tests, t)
	}
	return tests
}

var pythonLine = text.Pattern(`(?m)^(?:class (\w+)|[ \t]*@pytest\.mark\.task\((?:taskno ?= ?)?(\d+)\)|([ \t]*)(?:async )?def (test\w*))`)

func pythonTests(source string) (tests []test) {
	class, task, classTask := "", 0, 0
	for _, match := range pythonLine().FindAllStringSubmatch(source, -1) {
		switch name, isMethod := match[4], match[3] != ""; {
		case match[1] != "":
			class, classTask, task = match[1], task, 0
		case match[2] != "":
			task, _ = strconv.Atoi(match[2])
		case isMethod && task == 0:
			tests = append(tests, test{class + "." + name, classTask})
		case isMethod:
			tests, task = append(tests, test{class + "." + name, task}), 0
		default:
			tests, task = append(tests, test{name, task}), 0
		}
	}
	return tests
}

// groupByTask returns a group of one point for each task that has tests, or none if the
// tests cannot be told apart by task.
func groupByTask(titles []string, tests []test) (groups []draft.Group) {
	if !slices.ContainsFunc(tests, func(t test) bool { return t.task > 0 }) {
		if len(tests) != len(titles) || len(titles) < 2 {
			return nil
		}
		for i := range tests { // as Exercism's runner for Go numbers them
			tests[i].task = i + 1
		}
	}
	for i, title := range titles {
		group := draft.Group{Name: title, Points: 1}
		for _, t := range tests {
			if t.task == i+1 {
				group.Tests = append(group.Tests, t.name)
			}
		}
		if len(group.Tests) > 0 {
			groups = append(groups, group)
		}
	}
	if len(groups) > 0 && slices.ContainsFunc(tests, func(t test) bool { return t.task < 1 || t.task > len(titles) }) {
		groups = append(groups, draft.Group{Name: "other tests", Points: 1, Tests: []string{"*"}})
	}
	return groups
}
