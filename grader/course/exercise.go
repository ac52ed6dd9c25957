package course

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// An Exercise is one folder of a course, loaded and validated.
type Exercise struct {
	Spec
	ID        string
	Course    *Course
	Declared  *value.Declarations
	Signature *value.Signature // the first of those; see Of
	Statement string
	Stubs     Files
	Examples  []Case
	Groups    []Group
	Checkers  Files

	ValidatorFiles []File
	GivenFiles     []File // data has no language

	// Test files and their data, where tests are the cases. Students get the shown ones.
	ShownTests, HiddenTests []File
	hasHiddenCode           bool

	References Files     // none in a pack
	Generator  *File     // optional; none in a pack
	Practice   *Practice // only in a pack

	// Digest changes whenever something does that could change the grade of a
	// solution other than the stub.
	Digest string

	drawn   func() map[string][]byte
	checked map[int]bool // those of several functions that have a checker
	whole   *Exercise    // of which Of has made this one
}

// Max returns the points that the exercise is worth.
func (e *Exercise) Max() (points Points) {
	for _, group := range e.Groups {
		points += group.Points
	}
	return points
}

// GroupIndex returns the place of a group among Groups, or -1 if it is none of
// them, as with the examples.
func (e *Exercise) GroupIndex(name string) int {
	return slices.IndexFunc(e.Groups, func(g Group) bool { return g.Name == name })
}

// GroupOf returns a case's group. That of an example is zero.
func (e *Exercise) GroupOf(c Case) Group {
	if i := e.GroupIndex(c.Group); i >= 0 {
		return e.Groups[i]
	}
	return Group{}
}

// HasSpeedGroup reports whether any of the cases has a step limit.
func (e *Exercise) HasSpeedGroup() bool {
	return slices.ContainsFunc(e.Groups, func(g Group) bool { return g.Speed })
}

// Args returns the arguments of one of the exercise's calls.
func (e *Exercise) Args(call Call) []any {
	decoded, _ := value.Decode(call.Input, e.Declared.Functions[call.Function].Input()) // it was checked when it was made
	return decoded.([]any)
}

// Decode returns an encoded answer, or nil unless it is a value of the right type.
func (e *Exercise) Decode(answer []byte) *Value {
	decoded, err := value.Decode(answer, e.Signature.Output())
	if err != nil {
		return nil
	}
	return &Value{decoded}
}

// ShowInput writes a call's input on one line of about width bytes.
func (e *Exercise) ShowInput(call Call, style value.Style, width int) string {
	return e.Kind.ShowInput(e.Of(call), style, e.Args(call), width)
}

// Accepted returns the languages in which the exercise may be handed in: only
// the one chosen, if the exercise comes in it.
func (e *Exercise) Accepted(chosen string) []string {
	if slices.Contains(e.Languages, chosen) {
		return []string{chosen}
	}
	return e.Languages
}

// Dir returns the exercise's folder, from the root of a course or a workspace.
func (e *Exercise) Dir() string { return "exercises/" + e.ID }

func (c *Course) load(id string) (*Exercise, error) {
	file, err := c.readSpec(id)
	if err != nil {
		return nil, err
	}
	if err := c.checkSpec(id, &file.Spec); err != nil {
		return nil, err
	}
	e := &Exercise{Spec: file.Spec, ID: id, Course: c}
	if e.Declared, err = e.Kind.Signature(&e.Spec); err == nil {
		e.Signature = e.Declared.Functions[0]
		e.Examples, err = e.readCases(file.Examples, ExampleGroup, "example", e.defaultFunction())
	}
	if err == nil {
		err = e.checkRules(e.Rules)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", specPath(id), err)
	}
	steps := []func() error{e.loadShown, e.loadHidden, e.loadChecker, e.loadValidator, e.loadGiven}
	if c.Pack {
		steps[1] = e.loadPractice
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	e.Digest, e.drawn = e.digest(), sync.OnceValue(e.readDrawn)
	return e, nil
}

func (e *Exercise) loadShown() (err error) {
	e.Statement, err = text.Read(e.Course.FS, e.Dir()+"/README.md", MaxSource)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s/README.md: the statement is missing; write what the student is to do there", e.Dir())
	} else if err != nil {
		return err
	}
	if e.Stubs, err = e.solutions(e.Dir(), nil); err != nil {
		return err
	}
	if err := e.requireAll(e.Stubs, e.Dir(), "stub", e.Languages); err != nil {
		return err
	}
	e.ShownTests, err = e.testFiles(e.Dir())
	return err
}

func (e *Exercise) loadHidden() (err error) {
	dir := "reference/" + e.ID
	if e.References, err = e.solutions(dir, nil); err != nil {
		return err
	}
	lacking := e.checkReferences(dir)
	if lacking != nil && !e.sharesReferences() {
		return lacking
	}
	generators, err := e.helpers("hidden/generate")
	if err != nil {
		return err
	}
	if len(generators) > 1 {
		return fmt.Errorf("%s/hidden: keep either %s, so that every student gets the same inputs", e.Dir(), eitherFile("generate"))
	} else if len(generators) == 1 {
		e.Generator = &generators[0]
	}
	if e.HiddenTests, err = e.testFiles(e.Dir() + "/hidden"); err != nil {
		return err
	}
	if err := e.loadGroups(); err != nil || !e.HasSpeedGroup() {
		return err
	}
	return lacking
}

// checkReferences fails if a language lacks the reference that would set its limits on steps.
// A language that runs programs only needs none, as long as there is one to give the answers.
func (e *Exercise) checkReferences(dir string) error {
	needed := e.Course.Full(e.Languages)
	if len(needed) == 0 && len(e.References) == 0 {
		needed = e.Languages
	}
	return e.requireAll(e.References, dir, "reference", needed)
}

// sharesReferences reports whether a program's references serve all its languages, unless it has a speed
// group. They do if each standard language has its own, or if one is in a language that is not standard.
func (e *Exercise) sharesReferences() bool {
	isOther := func(f File) bool { return !languages.Standard.Has(f.Language) }
	lacksOwn := func(name string) bool { _, ok := e.References.In(name); return !ok && languages.Standard.Has(name) }
	eachHasOwn := len(e.References) > 0 && !slices.ContainsFunc(e.Languages, lacksOwn)
	return e.Kind.AnyLanguage && (eachHasOwn || slices.ContainsFunc(e.References, isOther))
}

// CheckerStem returns where the checker lies in an exercise's folder, without
// its extension. A pack has no hidden folder.
func CheckerStem(pack bool) string {
	if pack {
		return "checker/check"
	}
	return "hidden/check"
}

func (e *Exercise) loadChecker() (err error) {
	stem := CheckerStem(e.Course.Pack)
	e.Checkers, err = e.helpers(stem)
	switch {
	case err != nil:
		return err
	case e.Compare == Checker && len(e.Checkers) == 0:
		return fmt.Errorf(`%s: compare: "checker" needs %s/%s`, specPath(e.ID), e.Dir(), eitherFile(stem))
	case e.Compare != Checker && len(e.Checkers) > 0:
		return fmt.Errorf(`%s: the checker would not be used; set compare = "checker" in exercise.toml, or delete it`, e.Checkers[0].Path)
	}
	return e.findCheckers()
}

// helpers reads the generators or the checkers.
func (e *Exercise) helpers(stem string) (files Files, err error) {
	for _, language := range languages.Full {
		if e.Course.Lang(language.Name) != language { // the course has replaced it
			continue
		}
		file, err := ReadSource(e.Course.FS, e.Dir()+"/"+HelperPath(stem, language), language)
		if err == nil && e.Signature.Python && !language.PythonTypes {
			return nil, fmt.Errorf("%s: the signature is in Python, so this must be too", file.Path)
		}
		if err == nil {
			files = append(files, file)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, nil
}

func (e *Exercise) requireAll(files Files, dir, role string, names []string) error {
	for _, language := range names {
		if _, ok := files.In(language); !ok {
			return fmt.Errorf("%s/%s: the %s %s is missing; write it, or name only the other languages under languages in exercise.toml",
				dir, e.FileNames(language)[0], language, role)
		}
	}
	return nil
}
