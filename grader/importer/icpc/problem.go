// Package icpc reads a problem in the ICPC (Kattis) package format, in its legacy version
// or from 2023-07 on, as https://www.kattis.com/problem-package-format describes them.
package icpc

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/text"
)

// metadata is problem.yaml. What the versions write in different shapes is left as any.
type metadata struct {
	Version        string `yaml:"problem_format_version"`
	Type           words
	Validation     words
	ValidatorFlags words `yaml:"validator_flags"`
	Name           any
	Author         any
	Credits        any
	Source         any
	SourceURL      string `yaml:"source_url"`
	License        string
	RightsOwner    string `yaml:"rights_owner"`
	Constants      map[string]constant
	Scoring        struct{ Objective string }
	Grading        struct{ Objective string }
	Limits         struct {
		Time           float64 `yaml:"time_limit"`
		TimeMultiplier float64 `yaml:"time_multiplier"`
		Multipliers    struct {
			Accepted float64 `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
		Memory, Output float64 // in MiB
	}
}

// words are written as a list, or as one string.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.Fields(node.Value)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// A problem is a package that is being read.
type problem struct {
	metadata
	files    fs.FS
	dir      string
	name     string // of that folder
	id       string
	exercise *draft.Exercise

	sample, secret *group
}

// Find is the draft.Format.
func Find(files fs.FS, dir, name string) ([]draft.Entry, error) {
	if _, err := fs.Stat(files, path.Join(dir, "problem.yaml")); err != nil && !draft.IsDir(files, path.Join(dir, "data/secret")) {
		return nil, nil
	}
	return []draft.Entry{{ID: cmp.Or(draft.ID(name), name), Read: func(id string) (*draft.Exercise, error) {
		p := &problem{files: files, dir: dir, name: name, id: id, exercise: &draft.Exercise{Kind: "program", Files: map[string]string{}}}
		for _, step := range []func() error{p.readMetadata, p.readData, p.readValidator, p.readSamples, p.readStatement, p.readSubmissions, p.readCredit} {
			if err := step(); err != nil {
				return nil, err
			}
		}
		return p.exercise, nil
	}}}, nil
}

func (p *problem) path(name string) string { return path.Join(p.dir, name) }

// short returns a path from the top of the package.
func (p *problem) short(name string) string { return strings.TrimPrefix(name, p.dir+"/") }

// has reports whether the package has such a folder, with something in it.
func (p *problem) has(folder string) bool {
	paths, _ := draft.List(p.files, p.path(folder)) // a file of that name is no such folder
	return len(paths) > 0
}

func (p *problem) isLegacy() bool { return p.Version == "" || strings.HasPrefix(p.Version, "legacy") }

var goType = text.Pattern(`cannot unmarshal !!(\w+)(.*) into .*`)

// readYAML reads a file, if it is there, over what the target holds.
func (p *problem) readYAML(name string, target any) error {
	content, err := draft.ReadOptional(p.files, name)
	if err != nil {
		return err
	}
	var document yaml.Node
	if err = yaml.Unmarshal([]byte(p.fillConstants(content)), &document); err == nil && len(document.Content) > 0 {
		err = withLastKeys(document.Content[0]).Decode(target)
	}
	if err != nil {
		reason := strings.TrimPrefix(err.Error(), "yaml: ")
		if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
			reason = goType().ReplaceAllString(mismatch.Errors[0], "the value$2 is not of the type that its key takes")
		}
		return fmt.Errorf("%s: %s", name, reason)
	}
	return nil
}

// withLastKeys keeps the last of a map's equal keys, as the format's own tools do.
func withLastKeys(node *yaml.Node) *yaml.Node {
	if node.Kind != yaml.MappingNode {
		return node
	}
	pairs := slices.Collect(slices.Chunk(node.Content, 2))
	node.Content = nil
	for i, pair := range pairs {
		if !slices.ContainsFunc(pairs[i+1:], func(later []*yaml.Node) bool { return later[0].Value == pair[0].Value }) {
			node.Content = append(node.Content, pair...)
		}
	}
	return node
}

// A constant has its spellings by name. The usual one is "value".
type constant map[string]string

func (c *constant) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*c = constant{"value": node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(c))
}

func (p *problem) fillConstants(content string) string {
	for name, spellings := range p.Constants {
		content = strings.ReplaceAll(content, "{{"+name+"}}", spellings["value"])
		for spelling, value := range spellings {
			content = strings.ReplaceAll(content, "{{"+name+"."+spelling+"}}", value)
		}
	}
	return content
}

func (p *problem) readMetadata() error {
	if err := p.readYAML(p.path("problem.yaml"), &p.metadata); err != nil {
		return err
	}
	for _, word := range slices.Concat(p.Type, p.Validation) {
		reason := map[string]string{
			"interactive":   "it is interactive, and etude gives a program all its input at once",
			"multi-pass":    "it is multi-pass, and etude runs a program once on each input",
			"submit-answer": "its answers are handed in as files, not as a program",
			"score":         "its validator gives scores, and in etude a case passes or fails",
		}[word]
		if reason != "" {
			return errors.New(reason)
		}
	}
	if cmp.Or(p.Scoring.Objective, p.Grading.Objective) == "min" {
		return errors.New("its score is to be made small, and points cannot be")
	}
	if p.has("include") {
		return fmt.Errorf("%s holds code that is joined to each submission, which etude does not do", p.path("include"))
	}
	for _, folder := range []string{"attachments", "static_validator", "solution"} {
		if p.has(folder) {
			p.exercise.Omit(folder, "a course has no place for it")
		}
	}
	return p.readLimits()
}

// Where a package names none, these are the format's typical limits, in MiB.
const (
	typicalMemory = 2048
	typicalOutput = 8
)

var iniLine = text.Pattern(`(?m)^\s*(\w+)\s*=[ \t]*["']?(.*?)["']?[ \t]*$`)

// domjudgeSetting returns what DOMjudge's own file says, or "".
func (p *problem) domjudgeSetting(key string) string {
	settings, _ := draft.ReadOptional(p.files, p.path("domjudge-problem.ini"))
	for _, match := range iniLine().FindAllStringSubmatch(settings, -1) {
		if match[1] == key {
			return match[2]
		}
	}
	return ""
}

func (p *problem) readLimits() error {
	e, limits := p.exercise, p.Limits
	e.Limits = course.DefaultLimits
	e.Limits.Memory = course.Size(min(max(cmp.Or(limits.Memory, typicalMemory), 64), 64<<10)) << 20
	e.Limits.Output = course.Size(min(max(cmp.Or(limits.Output, typicalOutput), 1), course.MaxData>>20)) << 20
	if e.TimeFactor = limits.Multipliers.Accepted; p.isLegacy() {
		e.TimeFactor = cmp.Or(limits.TimeMultiplier, 5)
	}
	// Contest systems keep the limit of a legacy package in a file of their own.
	written, _ := draft.ReadOptional(p.files, p.path(".timelimit"))
	seconds, _ := strconv.ParseFloat(strings.TrimSpace(cmp.Or(p.domjudgeSetting("timelimit"), written)), 64) // without one, it is derived
	if e.Limits.Time, seconds = 0, cmp.Or(limits.Time, seconds); seconds > 0 {
		e.Limits.Time = draft.Seconds(seconds)
	}
	return nil
}

func (p *problem) readCredit() error {
	credit := &p.exercise.Credit
	if roles, ok := p.Credits.(map[string]any); ok {
		for _, role := range slices.Sorted(maps.Keys(roles)) {
			credit.Add(strings.ToUpper(role[:min(1, len(role))])+role[min(1, len(role)):], describe(roles[role]))
		}
	} else {
		credit.Add("Authors", cmp.Or(describe(p.Credits), describe(p.Author)))
	}
	credit.Add("Source", strings.TrimSpace(describe(p.Source)+" "+p.SourceURL))
	credit.Add("Rights owner", p.RightsOwner)
	credit.Add("Licence", p.License)
	licence, folder, err := draft.FindLicence(p.files, p.dir)
	if credit.Licence, credit.Work = licence, "problems"; folder == p.dir {
		credit.Work = p.id
	}
	if license := cmp.Or(p.License, "unknown"); license == "permission" || license == "unknown" && licence == "" {
		p.exercise.Notes = append(p.exercise.Notes, fmt.Sprintf("its licence is %q, so ask its owner before you hand it out", license))
	}
	return err
}

// describe writes people or sources: a name, a map with a name and more, or lists of those.
func describe(value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			parts = append(parts, describe(item))
		}
	case map[string]any:
		if value["name"] != nil {
			return strings.TrimSpace(describe(value["name"]) + " " + describe(value["url"]))
		}
		for _, key := range slices.Sorted(maps.Keys(value)) { // translators, by language
			parts = append(parts, describe(value[key])+" ("+key+")")
		}
	default:
		return strings.Join(strings.Fields(fmt.Sprint(value)), " ")
	}
	return strings.Join(parts, ", ")
}
