package course

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/dustin/go-humanize"

	"example.com/etude/grader/value"
)

// Kind is the way in which a solution is exercised.
type Kind string

// The kinds of exercise.
const (
	Function Kind = "function" // called with arguments
	Program  Kind = "program"  // standard input to standard output
	Tests    Kind = "tests"    // run under ordinary test files
)

// Comparison is the way in which an answer is held against the reference's.
type Comparison string

// The comparisons. Tokens, Lines and Floats are for programs.
const (
	Exact     Comparison = "exact"
	Unordered Comparison = "unordered"
	Checker   Comparison = "checker"
	Tokens    Comparison = "tokens"
	Lines     Comparison = "lines"
	Floats    Comparison = "floats"
)

// View is the picture in which a run is replayed.
type View string

// The views.
const (
	CallsView View = "calls" // the call tree
	GridView  View = "grid"  // the first argument is a board that gets filled
	PathView  View = "path"  // the first argument is a maze and the result a list of [row, column]
)

// A Heading is what a list of exercises shows.
type Heading struct {
	Title   string `toml:"title"`
	Chapter string `toml:"chapter"`
}

// A Spec is the content of exercise.toml, with defaults filled in.
type Spec struct {
	Heading
	Kind          Kind       `toml:"kind"`
	SignatureText string     `toml:"signature"`
	Types         string     `toml:"types"`
	Compare       Comparison `toml:"compare"`
	Tolerance     float64    `toml:"tolerance"`
	Hints         []string   `toml:"hints"`
	View          View       `toml:"view"`
	Languages     []string   `toml:"languages"`
	Limits        Limits     `toml:"limits"`
}

// Limits bound one case.
type Limits struct {
	Steps  int64    `toml:"steps"` // the factor over the reference's steps
	Time   Duration `toml:"time"`
	Memory Size     `toml:"memory"`
	Output Size     `toml:"output"`
}

// DefaultLimits apply where a spec gives none.
var DefaultLimits = Limits{Steps: 20, Time: Duration(2 * time.Second), Memory: 256 << 20, Output: 1 << 20}

// A Duration is a time written with its unit.
type Duration time.Duration

// UnmarshalText reads "2s" or "500 ms".
func (d *Duration) UnmarshalText(written []byte) error {
	parsed, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(string(written), " ", "")))
	if err != nil || parsed < 10*time.Millisecond || parsed > 10*time.Minute {
		return fmt.Errorf(`%q is not a time from "10ms" to "10m"; write it with its unit, as in "2s"`, written)
	}
	*d = Duration(parsed)
	return nil
}

// A Size is a number of bytes written with its unit.
type Size int64

// UnmarshalText reads "256MiB" or "1 GB".
func (s *Size) UnmarshalText(written []byte) error {
	parsed, err := humanize.ParseBytes(string(written))
	// The library drops commas, which would read "1,5 GiB" as 15 GiB.
	if err != nil || parsed < 1000 || parsed > 64<<30 || strings.Contains(string(written), ",") {
		return fmt.Errorf(`%q is not a size from "1KiB" to "64GiB"; write it with its unit, as in "256MiB"`, written)
	}
	*s = Size(parsed)
	return nil
}

type specFile struct {
	Spec
	Examples []writtenCase `toml:"example"`
}

func (c *Course) readSpec(id string) (specFile, error) {
	file := specFile{Spec: Spec{Tolerance: 1e-9, Limits: DefaultLimits}}
	err := ReadTOML(c.FS, specPath(id), &file)
	return file, err
}

func specPath(id string) string { return "exercises/" + id + "/exercise.toml" }

// SpecPath returns the path of exercise.toml.
func (e *Exercise) SpecPath() string { return specPath(e.ID) }

// SpecIn returns exercise.toml as it is for just these languages, without the
// author's comments.
func (e *Exercise) SpecIn(languages []string) ([]byte, error) {
	spec := map[string]any{}
	if err := ReadTOML(e.Course.FS, e.SpecPath(), &spec); err != nil {
		return nil, err
	}
	maps.DeleteFunc(spec, func(key string, _ any) bool { return strings.EqualFold(key, "languages") })
	spec["languages"] = languages
	return toml.Marshal(spec)
}

// Spec reads only exercise.toml, which is quick enough to do for a whole course.
func (c *Course) Spec(id string) (*Spec, error) {
	file, err := c.readSpec(id)
	if err != nil {
		return nil, err
	}
	return &file.Spec, c.checkSpec(id, &file.Spec)
}

func (c *Course) checkSpec(id string, s *Spec) error {
	err := cmp.Or(
		choose(&s.Kind, "kind", Function, Program, Tests),
		choose(&s.View, "view", CallsView, GridView, PathView),
		s.checkKind(),
		s.checkNumbers(),
		s.chooseLanguages(c.Languages),
	)
	if err != nil {
		return fmt.Errorf("%s: %w", specPath(id), err)
	}
	return nil
}

func (s *Spec) checkKind() error {
	switch {
	case strings.TrimSpace(s.Title) == "":
		return errors.New(`title is missing; add title = "..."`)
	case s.Kind == Function && s.SignatureText == "":
		return errors.New(`signature is missing; add one such as signature = "Add(a int, b int) int"`)
	case s.Kind != Function && s.SignatureText+s.Types != "":
		return fmt.Errorf("signature: an exercise of kind %q has no signature or types; remove them", s.Kind)
	case s.Kind == Program:
		return choose(&s.Compare, "compare", Tokens, Lines, Floats, Checker)
	case s.Kind == Tests:
		return choose(&s.Compare, "compare", Exact)
	}
	return choose(&s.Compare, "compare", Exact, Unordered, Checker)
}

func (s *Spec) checkNumbers() error {
	switch {
	case s.Tolerance < 0 || math.IsNaN(s.Tolerance) || math.IsInf(s.Tolerance, 0):
		return errors.New("tolerance: must be a number from 0 up, such as 1e-6")
	case s.Limits.Steps < 1 || s.Limits.Steps > 1_000_000:
		return errors.New("limits.steps: must be a factor from 1 to 1,000,000")
	case s.Limits.Memory < 16<<20:
		return errors.New(`limits.memory: no program starts in less than "16MiB"`)
	case s.Limits.Output > MaxData:
		return errors.New(`limits.output: must be at most "16MiB"`)
	}
	return nil
}

func (s *Spec) chooseLanguages(offered []string) error {
	possible := s.Kind.Languages(offered)
	if len(possible) == 0 {
		return fmt.Errorf(`kind: %q needs Go or Python; for other languages set kind = "program"`, s.Kind)
	}
	if len(s.Languages) == 0 {
		s.Languages = possible
	}
	return chooseEach(s.Languages, "languages", possible)
}

// Signature returns the function that the spec asks for. Programs and tests
// get one too, so that their cases, generators and checkers need no rules of
// their own: a program maps its input to its output, and a test's name maps to
// whether it passed.
func (s *Spec) Signature() (*value.Signature, error) {
	switch s.Kind {
	case Program:
		return value.ParseSignature("Run(input string) string", "")
	case Tests:
		return value.ParseSignature("Test(name string) string", "")
	}
	signature, err := value.ParseSignature(s.SignatureText, s.Types)
	if err != nil {
		return nil, err
	}
	const grid = "[][]int"
	takesGrid := len(signature.Params) > 0 && signature.Params[0].Type.String() == grid
	switch {
	case s.Compare == Unordered && signature.Output().Kind != value.Slice:
		return nil, fmt.Errorf(`compare: "unordered" needs a function with one result that is a slice, not %s; use a checker`, signature.Output())
	case s.View != CallsView && !takesGrid:
		return nil, fmt.Errorf("view: %q needs a first parameter of type %s", s.View, grid)
	case s.View == PathView && signature.Output().String() != grid:
		return nil, fmt.Errorf("view: %q needs a result of type %s", s.View, grid)
	}
	return signature, nil
}
