package course

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/dustin/go-humanize"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/value"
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

// Prompts says what becomes of the text that a program gives to Python's input.
type Prompts string

// The choices for Prompts.
const (
	OutputPrompts Prompts = "output"
	IgnorePrompts Prompts = "ignore"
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
	Rules
	KindName      string     `toml:"kind"`
	SignatureText string     `toml:"signature"`
	Types         string     `toml:"types"`
	Compare       Comparison `toml:"compare"`
	Tolerance     float64    `toml:"tolerance"`
	Observe       []string   `toml:"observe"`
	Raises        []string   `toml:"raises"`
	Prompts       Prompts    `toml:"prompts"`
	Hints         []string   `toml:"hints"`
	View          View       `toml:"view"`
	Languages     []string   `toml:"languages"`
	Limits        Limits     `toml:"limits"`
	Validator     Validator  `toml:"validator"`
	// Refactoring says that the stub is working code, which is to be improved.
	Refactoring bool `toml:"refactoring"`

	Files    []string `toml:"files"`
	Given    []string `toml:"given"`
	Packages []string `toml:"packages"` // with those of the course

	Kind *Kind `toml:"-"`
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
	Examples []WrittenCase `toml:"example"`
}

func (c *Course) readSpec(id string) (specFile, error) {
	file := specFile{Tolerance: 1e-9, Limits: DefaultLimits}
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
	maps.DeleteFunc(spec, func(key string, _ any) bool {
		return strings.EqualFold(key, "languages") || strings.EqualFold(key, "packages")
	})
	spec["languages"] = languages
	if len(e.Packages) > 0 { // the course's too, since a workspace may hold exercises of several packs
		spec["packages"] = e.Packages
	}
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
		choose(&s.View, "view", CallsView, GridView, PathView),
		s.chooseKind(c.kinds),
		s.checkNumbers(),
		s.choosePrompts(),
	)
	if err == nil {
		err = cmp.Or(s.checkObserved(), s.chooseLanguages(c))
	}
	if err == nil {
		err = cmp.Or(s.checkFiles(c), s.choosePackages(c))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", specPath(id), err)
	}
	return nil
}

func (s *Spec) chooseKind(kinds []*Kind) error {
	if strings.TrimSpace(s.Title) == "" {
		return errors.New(`title is missing; add title = "..."`)
	}
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	if err := choose(&s.KindName, "kind", names...); err != nil {
		return err
	}
	s.Kind = kinds[slices.Index(names, s.KindName)]
	return choose(&s.Compare, "compare", s.Kind.Comparisons...)
}

func (s *Spec) choosePrompts() error {
	if s.Prompts != "" && s.Kind != nil && !s.Kind.IsProgram() {
		return fmt.Errorf("prompts: an exercise of kind %q reads no input; remove it", s.Kind.Name)
	}
	return choose(&s.Prompts, "prompts", OutputPrompts, IgnorePrompts)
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

func (s *Spec) chooseLanguages(c *Course) error {
	possible := lists.Filter(c.Languages, func(name string) bool { return s.Kind.Serves(c.Lang(name)) })
	if len(possible) == 0 {
		others := slices.IndexFunc(c.kinds, func(k *Kind) bool { return k.AnyLanguage })
		able := lists.Filter(languages.All, s.Kind.Serves)
		return fmt.Errorf("kind: %q needs %s; for other languages set kind = %q", s.Kind.Name, strings.Join(able.Names(), " or "), c.kinds[others].Name)
	}
	if value.IsPython(s.SignatureText) {
		if possible = slices.DeleteFunc(possible, func(name string) bool { return !c.Lang(name).PythonTypes }); len(possible) == 0 {
			return fmt.Errorf("signature: it is in Python, which is not among the languages in %s; add it there", ManifestPath)
		} else if slices.ContainsFunc(s.Languages, func(name string) bool { return !strings.EqualFold(name, possible[0]) }) {
			return errors.New("languages: a signature in Python is for Python alone; remove this key, or write the signature in Go")
		}
	}
	if len(s.Languages) == 0 {
		s.Languages = possible
	}
	return chooseEach(s.Languages, "languages", possible)
}

// FixedSignature returns the Signature function of a kind whose specs have none.
func FixedSignature(signature string) func(*Spec) (*value.Declarations, error) {
	return func(s *Spec) (*value.Declarations, error) {
		if s.SignatureText+s.Types != "" {
			return nil, fmt.Errorf("signature: an exercise of kind %q has no signature or types; remove them", s.Kind.Name)
		}
		return value.ParseDeclarations(signature, "")
	}
}
