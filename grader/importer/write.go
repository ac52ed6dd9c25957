package importer

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/text"
)

// files returns all of an exercise's files, by their paths from the top of the course.
func (e *exercise) files() map[string]string {
	dir, reference := "exercises/"+e.id+"/", "reference/"+e.id+"/"
	files := map[string]string{}
	add := func(dir string, more map[string]string) {
		for name, content := range more {
			files[dir+name] = content
		}
	}
	add(dir, e.Files)
	add(dir, map[string]string{"exercise.toml": e.spec(), "README.md": e.statement()})
	for _, language := range e.Languages {
		add(dir, language.Stubs)
	}
	for _, s := range e.references {
		add(reference, s.Files)
	}
	var groups, attempts []string
	for _, group := range e.Groups {
		groups = append(groups, writeGroup(group))
	}
	for _, a := range e.attempts {
		add(reference+a.Name+"/", a.Files)
		attempts = append(attempts, "[[attempt]]\n"+draft.Key("name", a.Name)+draft.Key("verdict", string(a.verdict)))
	}
	for name, tables := range map[string][]string{dir + "hidden/tests.toml": groups, reference + "attempts.toml": attempts} {
		if len(tables) > 0 {
			files[name] = strings.Join(tables, "\n")
		}
	}
	return files
}

func (e *exercise) spec() string {
	var names []string
	for _, language := range e.Languages {
		names = append(names, language.Name)
	}
	spec := draft.Key("title", e.Title) + draft.Key("chapter", e.Chapter) + draft.Key("kind", e.Kind) + draft.ListKey("languages", names) + e.Keys
	if e.Refactoring {
		spec += "refactoring = true  # the stub may win points as it is\n"
	}
	spec += draft.ListKey("hints", e.Hints)
	limits, usual := "", course.DefaultLimits
	if e.Limits.Time != usual.Time {
		limits += draft.Key("time", time.Duration(e.Limits.Time).String())
	}
	if e.Limits.Memory != usual.Memory {
		limits += draft.Key("memory", fmt.Sprint(e.Limits.Memory>>20, "MiB"))
	}
	if e.Limits.Output != usual.Output {
		limits += draft.Key("output", fmt.Sprint(e.Limits.Output>>20, "MiB"))
	}
	if limits != "" {
		spec += "\n[limits]\n" + limits
	}
	return spec + e.Tables
}

func writeGroup(g draft.Group) string {
	table := "[[group]]\n" + draft.Key("name", g.Name) + "points = " + strconv.FormatFloat(g.Points, 'f', -1, 64) + "\n"
	if g.Partial {
		table += "partial = true\n"
	}
	return table + draft.ListKey("files", g.Files) + draft.ListKey("tests", g.Tests)
}

var copyrightLine = text.Pattern(`(?m)^\s*(Copyright (\([cC]\)|©|\d).*)$`)

// statement ends with the credit, since that must reach whoever gets the exercise.
func (e *exercise) statement() string {
	statement := "# " + strings.Join(strings.Fields(e.Title), " ") + "\n\n" + strings.TrimSpace(e.Statement) + "\n"
	lines := slices.Clone(e.Credit.Lines)
	for name := range e.licenceFile() {
		line := "Terms: `" + name + "`"
		if notice := copyrightLine().FindStringSubmatch(e.Credit.Licence); notice != nil {
			line += ", " + strings.TrimSpace(notice[1])
		}
		lines = append(lines, line)
	}
	if len(lines) > 0 {
		statement += "\n## Credits\n\n- " + strings.Join(lines, "\n- ") + "\n"
	}
	return statement
}

// licenceFile returns the copy of the licence, if there is one. Its name follows from
// its text too, so that it never has to replace another.
func (e *exercise) licenceFile() map[string]string {
	if e.Credit.Licence == "" {
		return nil
	}
	sum := sha256.Sum256([]byte(e.Credit.Licence))
	return map[string]string{fmt.Sprintf("%s%s-%x.txt", course.LicencePrefix, draft.ID(e.Credit.Work), sum[:2]): e.Credit.Licence}
}
