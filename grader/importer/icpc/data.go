package icpc

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/text"
)

// inherited are the settings of a group that its subgroups start from.
type inherited struct {
	ValidatorFlags words `yaml:"output_validator_flags"`
	ValidatorArgs  words `yaml:"output_validator_args"`
	Args           words
	// The legacy version's scoring.
	OnReject    string `yaml:"on_reject"`
	Grading     string
	GraderFlags words  `yaml:"grader_flags"`
	AcceptScore string `yaml:"accept_score"`
}

// settings are testdata.yaml, test_group.yaml or a case's own file.
type settings struct {
	inherited `yaml:",inline"`

	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	RequirePass words  `yaml:"require_pass"`
	// Drafts of 2023-07 have the same in a table.
	Scoring struct {
		Score, Aggregation string
		RequirePass        words `yaml:"require_pass"`
	}
}

// A group is a folder of test data.
type group struct {
	settings
	name   string // its path from data
	cases  []testCase
	groups []*group
}

type testCase struct {
	stem          string // its path in the source, without an ending
	input, answer string
	flags         []string // for the output validator
}

// all returns the group and all below it.
func (g *group) all() []*group {
	all := []*group{g}
	for _, below := range g.groups {
		all = append(all, below.all()...)
	}
	return all
}

func (g *group) allCases() (cases []testCase) {
	for _, below := range g.all() {
		cases = append(cases, below.cases...)
	}
	return cases
}

var notInName = text.Pattern(`[^\w./+=,-]`)

// folder returns where a secret group's files lie below hidden, with a slash unless it is empty.
func (g *group) folder() string {
	return notInName().ReplaceAllString(strings.TrimPrefix(g.name+"/", "secret/"), "_")
}

// patterns match the inputs of the group and of all below it.
func (g *group) patterns() (patterns []string) {
	for _, below := range g.all() {
		if len(below.cases) > 0 {
			patterns = append(patterns, below.folder()+"*.in")
		}
	}
	return patterns
}

func (p *problem) readData() error {
	top, err := p.readSettings("", inherited{})
	if err != nil {
		return err
	}
	if p.sample, err = p.readGroup("sample", top.inherited); err != nil {
		return err
	}
	if p.secret, err = p.readGroup("secret", top.inherited); err != nil {
		return err
	}
	if len(p.secret.allCases()) == 0 {
		return fmt.Errorf("%s has no test case; if the package makes its data with generators, run those first", p.path("data/secret"))
	}
	for _, g := range p.secret.all() {
		for _, c := range g.cases {
			stem := "hidden/" + g.folder() + notInName().ReplaceAllString(strings.TrimLeft(path.Base(c.stem), "_"), "_")
			for _, taken := p.exercise.Files[stem+".in"]; taken; _, taken = p.exercise.Files[stem+".in"] {
				stem += "_"
			}
			p.exercise.Files[stem+".in"], p.exercise.Files[stem+".out"] = c.input, c.answer
		}
	}
	p.exercise.Groups, err = p.chooseGroups()
	return err
}

func (p *problem) readSettings(name string, above inherited) (settings, error) {
	s, dir := settings{inherited: above}, path.Join(p.path("data"), name)
	return s, cmp.Or(p.readYAML(dir+"/testdata.yaml", &s), p.readYAML(dir+"/test_group.yaml", &s))
}

// maxGroupDepth ends a circle of links.
const maxGroupDepth = 10

func (p *problem) readGroup(name string, above inherited) (g *group, err error) {
	g, dir := &group{name: name}, p.path("data/"+name)
	if strings.Count(name, "/") > maxGroupDepth {
		return nil, fmt.Errorf("%s: groups lie more than %d deep", dir, maxGroupDepth)
	}
	if g.settings, err = p.readSettings(name, above); err != nil {
		return nil, err
	}
	paths, err := draft.List(p.files, dir)
	for _, file := range paths {
		switch stem, isInput := strings.CutSuffix(file, ".in"); {
		case err != nil:
		case strings.HasSuffix(file, ".files"):
			err = fmt.Errorf("%s: a case has files of its own, and etude gives a program only standard input", file)
		case draft.IsDir(p.files, file):
			var below *group
			if below, err = p.readGroup(name+"/"+path.Base(file), g.inherited); err == nil && len(below.allCases()) > 0 {
				g.groups = append(g.groups, below)
			}
		case isInput:
			err = p.readCase(g, stem)
		}
	}
	return g, err
}

func (p *problem) readCase(g *group, stem string) error {
	own := settings{inherited: g.inherited}
	if err := p.readYAML(stem+".yaml", &own); err != nil {
		return err
	} else if len(own.Args) > 0 {
		return fmt.Errorf("%s.in: the case has args, and etude gives a program only standard input", stem)
	}
	c := testCase{stem: stem, flags: slices.Concat(p.ValidatorFlags, own.ValidatorFlags, own.ValidatorArgs)}
	for _, part := range []struct {
		ending  string
		content *string
	}{{".in", &c.input}, {".ans", &c.answer}} {
		info, err := fs.Stat(p.files, stem+part.ending)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s%s: the file is missing; each case needs an .in and an .ans", stem, part.ending)
		} else if err == nil && info.Size() > course.MaxData {
			p.exercise.Omit(p.short(stem), "larger than the limit of %s on a file", text.Bytes(course.MaxData))
			return nil
		}
		if *part.content, err = text.Read(p.files, stem+part.ending, course.MaxData); err != nil {
			return err
		}
	}
	g.cases = append(g.cases, c)
	return nil
}

func (p *problem) readSamples() error {
	if len(p.sample.allCases()) == 0 {
		p.exercise.Notes = append(p.exercise.Notes, "it has no sample; `etude pack` needs an [[example]] in exercise.toml")
	}
	for i, c := range p.sample.allCases() {
		p.exercise.Tables += fmt.Sprintf("\n[[example]]\nname = \"sample %d\"\ninput = %s\nwant = %s\n", i+1, draft.Quote(c.input), draft.Quote(c.answer))
	}
	return nil
}
