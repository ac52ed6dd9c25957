package author

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
	"example.com/etude/grader/workspace"
)

// A Draft is what is known of an exercise before it is written. Only the id is
// required, and for a function its signature.
type Draft struct {
	ID, Title, Chapter string
	Kind               course.Kind
	Signature, Types   string
	Compare            course.Comparison
	Languages          []string
	Helpers            string // the language of the generator and the checker
	Speed              bool   // with a speed group
}

// New writes an exercise into the course that dir lies in, or else starts a
// course in dir. It overwrites nothing, and returns what the author is to do next.
func New(dir string, d Draft) (string, error) {
	if err := course.CheckID(d.ID); err != nil {
		return "", err
	}
	for i, language := range d.Languages {
		d.Languages[i] = strings.ToLower(strings.TrimSpace(language))
	}
	root, manifest, c, err := courseFor(dir, d.Languages)
	if err != nil {
		return "", err
	}
	if entries, _ := os.ReadDir(filepath.Join(root, "exercises", d.ID)); len(entries) > 0 {
		return "", fmt.Errorf("exercises/%s is there already; choose another id, or delete that folder and reference/%[1]s", d.ID)
	}
	s, err := newSkeleton(c, d)
	if err != nil {
		return "", err
	}
	if err := s.tryOut(manifest); err != nil {
		return "", err
	}
	var told strings.Builder
	if c.Dir == "" {
		fmt.Fprintf(&told, "Started a course in %s. Its title and languages are in %s.\n", root, course.ManifestPath)
	}
	if err := writeNew(root, s.files); err != nil {
		return "", err
	}
	// Those that were in no order keep their places before the new one.
	unordered := slices.DeleteFunc(slices.Concat(c.IDs[len(c.Order):]), func(id string) bool { return id == d.ID })
	if !slices.Contains(c.Order, d.ID) {
		manifest = appendToOrder(manifest, append(unordered, d.ID))
	}
	if err := writeManifest(root, manifest); err != nil {
		return "", err
	}
	return told.String() + s.nextSteps(), nil
}

// courseFor returns the course that dir lies in, or else the one to start
// there, which has no Dir yet.
func courseFor(dir string, languages []string) (root, manifest string, c *course.Course, err error) {
	if root, err = Root(dir); err == nil {
		if c, err = course.Open(root); err == nil {
			manifest, err = text.Read(c.FS, course.ManifestPath, course.MaxData)
		}
		return root, manifest, c, err
	}
	if root, err = filepath.Abs(dir); err != nil {
		return "", "", nil, err
	}
	if _, err := above(root, workspace.SettingsPath); err == nil {
		return "", "", nil, errors.New("this is a student's workspace; start the course in a folder of its own")
	}
	c = &course.Course{}
	manifest, err = startManifest(&c.Manifest, filepath.Base(root), languages)
	return root, manifest, c, err
}

// writeManifest replaces course.toml, with the line ends that it had.
func writeManifest(root, manifest string) error {
	path := filepath.Join(root, course.ManifestPath)
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return writeNew(root, map[string]string{course.ManifestPath: manifest})
	}
	if strings.Contains(string(old), "\r\n") {
		manifest = strings.ReplaceAll(manifest, "\n", "\r\n")
	}
	return cmp.Or(err, atomic.WriteFile(path, strings.NewReader(manifest)))
}

// writeNew writes the files that are not there yet.
func writeNew(root string, files map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			_, err = file.WriteString(files[name])
			err = errors.Join(err, file.Close())
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// A skeleton is the files of a new exercise.
type skeleton struct {
	Draft
	course    *course.Course
	signature *value.Signature
	narrowed  bool     // it has fewer languages than it could
	checkers  []string // their languages
	files     map[string]string
	steps     [][2]string // files, and what to do with them
}

func newSkeleton(c *course.Course, d Draft) (s *skeleton, err error) {
	d.Kind = course.Kind(strings.ToLower(cmp.Or(string(d.Kind), string(course.Function))))
	d.Compare = course.Comparison(strings.ToLower(string(d.Compare)))
	words := strings.NewReplacer("-", " ", "_", " ").Replace(d.ID)
	d.Title = cmp.Or(d.Title, strings.ToUpper(words[:1])+words[1:])
	s = &skeleton{Draft: d, course: c, files: map[string]string{}}
	if err := cmp.Or(s.checkKind(), s.chooseLanguages(), s.chooseHelpers()); err != nil {
		return nil, err
	}
	spec := course.Spec{Kind: d.Kind, SignatureText: d.Signature, Types: d.Types, Compare: d.Compare, View: course.CallsView}
	if s.signature, err = spec.Signature(); err != nil {
		return nil, fmt.Errorf("--%w", err)
	}
	s.write()
	return s, nil
}

func (s *skeleton) checkKind() error {
	kinds := []string{string(course.Function), string(course.Program), string(course.Tests)}
	switch {
	case !slices.Contains(kinds, string(s.Kind)):
		return fmt.Errorf("--kind: unknown value %q; %s", s.Kind, text.Suggest(string(s.Kind), kinds))
	case s.Kind == course.Function && s.Signature == "":
		return errors.New(`give the function, as in --signature "Add(a int, b int) int", or choose --kind program or --kind tests`)
	case s.Kind != course.Function && s.Signature+s.Types != "":
		return fmt.Errorf("--kind %s has no --signature or --types", s.Kind)
	case s.Kind == course.Tests && s.Speed:
		return errors.New("--speed: with --kind tests, set speed = true on a group once its tests are written")
	}
	return nil
}

func isCounted(language string) bool { return language == course.Go || language == course.Python }

func (s *skeleton) chooseLanguages() error {
	possible := slices.DeleteFunc(slices.Clone(s.course.Languages), func(l string) bool { return s.Kind != course.Program && !isCounted(l) })
	for _, language := range s.Languages {
		if !slices.Contains(s.course.Languages, language) {
			return fmt.Errorf("--lang: the course has no language %q; add it to languages in %s, or %s",
				language, course.ManifestPath, text.Suggest(language, s.course.Languages))
		}
	}
	if s.narrowed = len(s.Languages) > 0 && !slices.Equal(s.Languages, possible); !s.narrowed {
		s.Languages = possible
	}
	if len(s.Languages) == 0 || slices.ContainsFunc(s.Languages, func(l string) bool { return !slices.Contains(possible, l) }) {
		return fmt.Errorf("--kind %s needs Go or Python; other languages take --kind program", s.Kind)
	}
	if s.Kind == course.Tests && slices.Contains(s.Languages, course.Python) && s.ID[0] <= '9' {
		return errors.New("the id must start with a letter, since Python tests import the solution by it")
	}
	return nil
}

// chooseHelpers settles the languages of the generator and the checkers. Students
// run the checker, so by default each has one that needs no other toolchain.
func (s *skeleton) chooseHelpers() error {
	s.checkers = slices.DeleteFunc(slices.Clone(s.Languages), func(l string) bool { return !isCounted(l) })
	switch chosen := strings.ToLower(s.Helpers); {
	case isCounted(chosen):
		s.checkers = []string{chosen}
	case chosen != "":
		return errors.New("--helpers: generators and checkers are written in go or python")
	case len(s.checkers) == 0 && s.Compare == course.Checker:
		s.checkers = []string{course.Python}
	}
	s.Helpers = cmp.Or(s.checkers...)
	return nil
}

// tryOut loads the skeleton as a course of its own, so that a draft that the
// loader would refuse leaves nothing behind.
func (s *skeleton) tryOut(manifest string) error {
	dir, err := os.MkdirTemp("", "etude-new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	files := maps.Clone(s.files)
	files[course.ManifestPath] = manifest
	for _, id := range s.course.Order {
		files["exercises/"+id+"/.keep"] = ""
	}
	if err := writeNew(dir, files); err != nil {
		return err
	}
	c, err := course.Open(dir)
	if err == nil {
		_, err = c.Exercise(s.ID)
	}
	if err != nil {
		return errors.New(strings.Replace(err.Error(), "exercises/"+s.ID+"/exercise.toml: ", "--", 1))
	}
	return nil
}

func (s *skeleton) nextSteps() string {
	told := fmt.Sprintf("Wrote exercises/%s and reference/%[1]s. Next:\n", s.ID)
	for i, step := range append(s.steps, [2]string{"etude verify " + s.ID, "Run this to prove it sound; with --watch, at every save."}) {
		told += fmt.Sprintf("\n  %d. %s\n     %s\n", i+1, strings.ReplaceAll(step[0], "\n", "\n     "), step[1])
	}
	return told
}
