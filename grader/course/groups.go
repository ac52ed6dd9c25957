package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

// DefaultMinSteps is the floor of a step limit where a group sets none.
const DefaultMinSteps = 10_000

// A Group is a set of hidden cases whose points are won or lost together, unless it is Partial.
type Group struct {
	Rules
	Name     string   `json:"name"`
	Points   Points   `json:"points"`
	Partial  bool     `json:"partial,omitempty"`
	Speed    bool     `json:"speed,omitempty"`
	MinSteps int64    `json:"min_steps,omitempty"`
	Sizes    []int    `json:"-"` // for the generator: one for each input, so each of those written stands Repeat times
	Repeat   int      `json:"-"`
	Function int      `json:"-"`               // that the sizes are for, as in Exercise.Subjects
	Calls    []string `json:"calls,omitempty"` // the functions that its cases call, where there are several
	Tests    []string `json:"-"`               // patterns of test names, where tests are the cases
	Cases    []Case   `json:"-"`               // those written out
}

// A WrittenGroup is a [[group]] of tests.toml.
type WrittenGroup struct {
	Rules
	Name     string        `toml:"name"`
	Points   *Points       `toml:"points"`
	Partial  bool          `toml:"partial"`
	Speed    bool          `toml:"speed"`
	MinSteps int64         `toml:"min_steps"`
	Sizes    []int         `toml:"sizes"`
	Repeat   *int          `toml:"repeat"`
	Function string        `toml:"function"`
	Files    []string      `toml:"files"`
	Tests    []string      `toml:"tests"`
	Cases    []WrittenCase `toml:"case"`
}

// GradedSizes returns the sizes at which the groups draw inputs for a function.
func (e *Exercise) GradedSizes(function int) (sizes []int) {
	for _, group := range e.Groups {
		if group.Function == function {
			sizes = append(sizes, group.Sizes...)
		}
	}
	return sizes
}

// TestsPath returns the path of the file that lists the hidden groups.
func (e *Exercise) TestsPath() string { return e.Dir() + "/hidden/tests.toml" }

func (e *Exercise) loadGroups() error {
	var file struct {
		Groups []WrittenGroup `toml:"group"`
	}
	err := ReadTOML(e.Course.FS, e.TestsPath(), &file)
	if errors.Is(err, fs.ErrNotExist) && e.Kind.DefaultGroup != nil {
		file.Groups, err = []WrittenGroup{*e.Kind.DefaultGroup}, nil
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
		group.Calls = e.calledBy(group)
		e.Groups = append(e.Groups, group)
	}
	return nil
}

func (e *Exercise) readGroup(w WrittenGroup) (Group, error) {
	if err := cmp.Or(e.checkGroup(w), e.checkRules(w.Rules)); err != nil {
		return Group{}, err
	}
	function, err := e.groupFunction(w)
	if err != nil {
		return Group{}, err
	}
	written, err := e.readCases(w.Cases, w.Name, "case", function)
	var filed []Case
	if err == nil && e.Kind.FileCases != nil {
		filed, err = e.Kind.FileCases(e, w)
	}
	repeat := *cmp.Or(w.Repeat, new(1))
	var sizes []int
	for _, size := range w.Sizes {
		sizes = append(sizes, slices.Repeat([]int{size}, repeat)...)
	}
	return Group{
		Name: w.Name, Points: *w.Points, Partial: w.Partial, Rules: w.Rules, Speed: w.Speed, MinSteps: cmp.Or(w.MinSteps, DefaultMinSteps),
		Sizes: sizes, Repeat: repeat, Function: max(0, function), Tests: w.Tests, Cases: append(written, filed...),
	}, err
}

func (e *Exercise) checkGroup(w WrittenGroup) error {
	badPattern := func(pattern string) bool {
		_, err := path.Match(pattern, "")
		return err != nil && !strings.HasSuffix(pattern, "]")
	}
	given := map[string]int{"sizes": len(w.Sizes), "case": len(w.Cases), "files": len(w.Files), "tests": len(w.Tests)}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if given[key] > 0 && !slices.Contains(e.Kind.GroupKeys, key) {
			return fmt.Errorf("%s: a group of kind %q takes only %s", key, e.Kind.Name, strings.Join(e.Kind.GroupKeys, ", "))
		}
	}
	switch {
	case strings.TrimSpace(w.Name) == "":
		return errors.New(`name is missing; add name = "..."`)
	case w.Name == ExampleGroup || e.GroupIndex(w.Name) >= 0:
		return errors.New("name: already taken; choose another")
	case w.Points == nil || *w.Points < 0 || *w.Points > maxGroupPoints:
		return errors.New("points: needs a number from 0 to 1,000,000")
	case w.MinSteps < 0 || w.MinSteps > 1e15:
		return errors.New("min_steps: needs a whole number from 1 to 10^15")
	case w.MinSteps > 0 && !w.Speed:
		return errors.New("min_steps: only speed groups limit steps; add speed = true")
	case slices.ContainsFunc(w.Tests, badPattern):
		return errors.New("tests: a pattern is malformed; use names with * for any characters")
	case w.Repeat != nil && len(w.Sizes) == 0:
		return errors.New("repeat: it says how many inputs each size gets; add sizes")
	case w.Repeat != nil && (*w.Repeat < 1 || *w.Repeat > MaxCases/len(w.Sizes)):
		return fmt.Errorf("repeat: needs a whole number from 1, that keeps the exercise within %s", text.Count(MaxCases, "case"))
	case len(w.Sizes) > 0 && e.Generator == nil:
		return fmt.Errorf("sizes: needs %s", eitherFile("hidden/generate"))
	case slices.ContainsFunc(w.Sizes, func(size int) bool { return size < 0 || size > MaxSize }):
		return errors.New("sizes: each must be from 0 to 10,000,000")
	case len(w.Sizes)+len(w.Cases)+len(w.Files)+len(w.Tests) == 0:
		return fmt.Errorf("it has no cases; add %s", strings.Join(e.Kind.GroupKeys, " or "))
	}
	return nil
}
