package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// ExampleGroup is the group of the cases that are shown and worth no points.
const ExampleGroup = "examples"

// DefaultMinSteps is the floor of a step limit where a group sets none.
const DefaultMinSteps = 10_000

// A Group is a set of hidden cases whose points are won or lost together.
type Group struct {
	Name     string   `json:"name"`
	Points   int      `json:"points"`
	Speed    bool     `json:"speed,omitempty"`
	MinSteps int64    `json:"min_steps,omitempty"`
	Sizes    []int    `json:"-"` // for the generator
	Tests    []string `json:"-"` // patterns of test names, for the kind Tests
	Cases    []Case   `json:"-"` // those written out
}

// A Case is one input. Loading fills in what the author wrote; running the
// reference fills in the rest.
type Case struct {
	Name  string  `json:"name"`
	Group string  `json:"group"`
	Size  int     `json:"size,omitempty"` // if it was generated
	Input []byte  `json:"input"`          // the arguments, as encoded by package value
	Want  *Answer `json:"want"`
	// WantFile is where a written answer stands, unless that is in tests.toml.
	WantFile string `json:"-"`

	Steps     int64         `json:"steps"`                // that the reference took
	CPU       time.Duration `json:"cpu_ns"`               // that the reference took
	StepLimit int64         `json:"step_limit,omitempty"` // in speed groups
}

// InGroup returns those of the cases that belong to a group.
func InGroup(cases []Case, group string) []Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return c.Group != group })
}

// An Answer is what a call came back with.
type Answer struct {
	Value  []byte `json:"value,omitempty"` // as encoded by package value
	Failed bool   `json:"failed,omitempty"`
}

type writtenCase struct {
	Name  string         `toml:"name"`
	Args  map[string]any `toml:"args"`
	Input *string        `toml:"input"`
	Want  any            `toml:"want"`
	Error bool           `toml:"error"`
}

type writtenGroup struct {
	Name     string        `toml:"name"`
	Points   *int          `toml:"points"`
	Speed    bool          `toml:"speed"`
	MinSteps int64         `toml:"min_steps"`
	Sizes    []int         `toml:"sizes"`
	Files    []string      `toml:"files"`
	Tests    []string      `toml:"tests"`
	Cases    []writtenCase `toml:"case"`
}

// TestsPath returns the path of the file that lists the hidden groups.
func (e *Exercise) TestsPath() string { return e.Dir() + "/hidden/tests.toml" }

func (e *Exercise) loadGroups() error {
	var file struct {
		Groups []writtenGroup `toml:"group"`
	}
	err := ReadTOML(e.Course.FS, e.TestsPath(), &file)
	if errors.Is(err, fs.ErrNotExist) && e.Kind != Function {
		// A folder of test files or input files says enough by itself.
		only := writtenGroup{Name: "tests", Points: new(10), Tests: []string{"*"}}
		if e.Kind == Program {
			only.Tests, only.Files = nil, []string{"*.in"}
		}
		file.Groups, err = []writtenGroup{only}, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; write it with a [[group]] that has a name, points and cases", err)
	} else if err != nil {
		return err
	}
	if len(file.Groups) == 0 {
		return fmt.Errorf("%s: there is no [[group]]; add one with a name, points and cases", e.TestsPath())
	}
	count := len(e.Examples)
	for i, written := range file.Groups {
		group, err := e.readGroup(written)
		if err != nil {
			return fmt.Errorf("%s: group %d (%q): %w", e.TestsPath(), i+1, written.Name, err)
		}
		if count += len(group.Cases) + len(group.Sizes); count > MaxCases {
			return fmt.Errorf("%s: more than the limit of %s", e.TestsPath(), text.Count(MaxCases, "case"))
		}
		e.Groups = append(e.Groups, group)
	}
	return nil
}

func (e *Exercise) readGroup(w writtenGroup) (Group, error) {
	if err := e.checkGroup(w); err != nil {
		return Group{}, err
	}
	written, err := e.readCases(w.Cases, w.Name, "case")
	if err != nil {
		return Group{}, err
	}
	filed, err := e.inputFiles(w)
	return Group{
		Name: w.Name, Points: *w.Points, Speed: w.Speed, MinSteps: cmp.Or(w.MinSteps, DefaultMinSteps),
		Sizes: w.Sizes, Tests: w.Tests, Cases: append(written, filed...),
	}, err
}

func (e *Exercise) checkGroup(w writtenGroup) error {
	badPattern := func(pattern string) bool { _, err := path.Match(pattern, ""); return err != nil }
	switch {
	case strings.TrimSpace(w.Name) == "":
		return errors.New(`name is missing; add name = "..."`)
	case w.Name == ExampleGroup || e.GroupIndex(w.Name) >= 0:
		return errors.New("name: already taken; choose another")
	case w.Points == nil || *w.Points < 0 || *w.Points > 1_000_000:
		return errors.New("points: needs a whole number from 0 to 1,000,000")
	case w.MinSteps < 0 || w.MinSteps > 1e15:
		return errors.New("min_steps: needs a whole number from 1 to 10^15")
	case w.MinSteps > 0 && !w.Speed:
		return errors.New("min_steps: only speed groups limit steps; add speed = true")
	case len(w.Files) > 0 && e.Kind != Program:
		return errors.New(`files: only kind = "program" takes input files`)
	case (len(w.Tests) > 0) != (e.Kind == Tests):
		return errors.New(`tests: each group of kind = "tests", and no other, names its tests, as in tests = ["*"]`)
	case slices.ContainsFunc(w.Tests, badPattern):
		return errors.New("tests: a pattern is malformed; use names with * for any characters")
	case e.Kind == Tests && len(w.Sizes) > 0:
		return errors.New(`sizes: kind = "tests" has no generated inputs`)
	case len(w.Sizes) > 0 && e.Generator == nil:
		return errors.New("sizes: needs hidden/generate.go or hidden/generate.py")
	case slices.ContainsFunc(w.Sizes, func(size int) bool { return size < 0 || size > MaxSize }):
		return errors.New("sizes: each must be from 0 to 10,000,000")
	case len(w.Sizes)+len(w.Cases)+len(w.Files)+len(w.Tests) == 0:
		return errors.New("it has no cases; add sizes or a [[group.case]]")
	}
	return nil
}

func (e *Exercise) readCases(written []writtenCase, group, noun string) ([]Case, error) {
	var cases []Case
	for i, w := range written {
		place := fmt.Sprint(noun, " ", i+1)
		c, err := e.readCase(w)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
		if c.Name, c.Group = cmp.Or(w.Name, place), group; group == ExampleGroup {
			c.WantFile = e.SpecPath()
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func (e *Exercise) readCase(w writtenCase) (c Case, err error) {
	switch {
	case e.Kind == Tests:
		return c, errors.New(`kind = "tests" takes its cases from test files; remove this one`)
	case e.Kind == Program && (w.Input == nil || w.Args != nil):
		return c, errors.New(`a program takes input = "...", not args`)
	case e.Kind == Function && w.Input != nil:
		return c, errors.New("input: a function takes args = { ... }")
	case w.Error && !e.Signature.Fails:
		return c, errors.New("error: the signature has no error among its results")
	case w.Error && w.Want != nil:
		return c, errors.New("give either want or error = true, not both")
	case e.Kind == Program:
		w.Args = map[string]any{"input": *w.Input}
	}
	if c.Input, err = encodeTOML(w.Args, e.Signature.Input(), "args"); err != nil {
		return c, err
	}
	if w.Error || w.Want != nil {
		c.Want = &Answer{Failed: w.Error}
	}
	if w.Want != nil {
		c.Want.Value, err = encodeTOML(w.Want, e.Signature.Output(), "want")
	}
	return c, err
}

func encodeTOML(raw any, t *value.Type, key string) ([]byte, error) {
	v, err := value.FromTOML(raw, t, key)
	if err != nil {
		return nil, err
	}
	return value.Encode(v, t), nil
}

// inputFiles makes a case of each file that the group's patterns name. A file
// of the same name ending in .out is its written answer.
func (e *Exercise) inputFiles(w writtenGroup) ([]Case, error) {
	var cases []Case
	dir := e.Dir() + "/hidden/"
	for _, pattern := range w.Files {
		paths, err := fs.Glob(e.Course.FS, path.Join(dir, pattern))
		paths = slices.DeleteFunc(paths, func(p string) bool { return isLitter(path.Base(p)) })
		if err != nil || len(paths) == 0 || len(paths) > MaxCases {
			return nil, fmt.Errorf("files: %q must match from 1 to %s in %s", pattern, text.Count(MaxCases, "file"), dir)
		}
		for _, name := range paths {
			input, err := text.Read(e.Course.FS, name, MaxData)
			if err != nil {
				return nil, err
			}
			c := Case{Name: strings.TrimPrefix(name, dir), Group: w.Name, Input: value.Encode([]any{input}, e.Signature.Input())}
			c.WantFile = strings.TrimSuffix(name, path.Ext(name)) + ".out"
			want, err := text.Read(e.Course.FS, c.WantFile, MaxData)
			if err == nil {
				c.Want = &Answer{Value: value.Encode(want, e.Signature.Output())}
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}
