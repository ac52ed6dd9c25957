package icpc

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/languages"
)

// A language is one whose submissions can be run.
type language struct {
	name       string
	extensions []string // the one that a course uses comes first
}

var known = []*language{
	{name: "python", extensions: []string{".py", ".py3"}},
	{name: "go", extensions: []string{".go"}},
	{name: "cpp", extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}},
	{name: "c", extensions: []string{".c"}},
	{name: "java", extensions: []string{".java"}},
}

// languageOf returns the language of a source file, or nil.
func languageOf(name, content string) *language {
	first, _, _ := strings.Cut(content, "\n")
	if strings.HasPrefix(first, "#!") && strings.Contains(first, "python2") {
		return nil
	}
	if i := slices.IndexFunc(known, func(l *language) bool { return slices.Contains(l.extensions, path.Ext(name)) }); i >= 0 {
		return known[i]
	}
	return nil
}

var failures = []grader.Verdict{grader.Wrong, grader.Slow, grader.Crash, grader.Memory, grader.Output}

// verdicts are those that the first failure of a submission may have, by its folder.
var verdicts = map[string][]grader.Verdict{
	"accepted":            {grader.Pass},
	"wrong_answer":        {grader.Wrong, grader.Output},
	"time_limit_exceeded": {grader.Slow, grader.Wrong},
	"run_time_error":      {grader.Crash, grader.Memory, grader.Wrong, grader.Slow},
	"brute_force":         {grader.Slow, grader.Crash, grader.Memory},
	"partially_accepted":  failures,
	"rejected":            failures,
}

func (p *problem) readSubmissions() error {
	e := p.exercise
	for _, l := range known {
		described := languages.Named(l.name)
		stub := described.Authoring.Stub(p.id, lang.RunMain, nil)
		e.Languages = append(e.Languages, draft.Language{Name: l.name, Stubs: map[string]string{described.FileName(p.id): stub}})
	}
	folders, err := draft.List(p.files, p.path("submissions"))
	for _, folder := range folders {
		if !draft.IsDir(p.files, folder) {
			continue
		}
		programs, err := draft.List(p.files, folder)
		if err != nil {
			return err
		}
		for _, program := range programs {
			p.readSubmission(program)
		}
	}
	return err
}

func (p *problem) readSubmission(program string) {
	e, folder := p.exercise, path.Base(path.Dir(program))
	s := draft.Solution{Origin: strings.TrimPrefix(program, p.path("submissions")+"/"), Verdicts: verdicts[folder]}
	if s.Verdicts == nil { // the format says nothing of other folders
		s.Verdicts = append(slices.Clone(failures), grader.Pass)
	}
	files, err := p.readProgram(program)
	if err != nil {
		e.Omit(s.Origin, "%v", err)
		return
	}
	// A folder may also hold notes, or what was built.
	if maps.DeleteFunc(files, func(name, content string) bool { return languageOf(name, content) == nil }); len(files) == 0 {
		e.Omit(s.Origin, "in a language that the exercise is not offered in")
		return
	} else if len(files) > 1 {
		e.Omit(s.Origin, "several source files, where the exercise takes one")
		return
	}
	for name, content := range files {
		l := languageOf(name, content)
		s.Language, s.Files = l.name, map[string]string{languages.Named(l.name).FileName(p.id): content}
	}
	s.Name = draft.ID(folder + "-" + strings.TrimSuffix(path.Base(program), path.Ext(program)))
	for slices.ContainsFunc(e.Solutions, func(other draft.Solution) bool { return other.Name == s.Name }) {
		s.Name += "-" + s.Language
	}
	e.Solutions = append(e.Solutions, s)
}
