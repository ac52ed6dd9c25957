package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// newSkeleton has the loader judge the draft and then the files, in memory, so that
// a bad draft leaves nothing behind.
func newSkeleton(c *course.Course, d Draft) (*skeleton, error) {
	words := strings.NewReplacer("-", " ", "_", " ").Replace(d.ID)
	d.Title, d.Kind = cmp.Or(d.Title, strings.ToUpper(words[:1])+words[1:]), strings.ToLower(d.Kind)
	s := &skeleton{Draft: d, course: c, dir: "exercises/" + d.ID + "/", files: map[string]string{}}
	s.setKey("title", d.Title)
	s.setKey("chapter", d.Chapter)
	if d.Kind != kind.All[0].Name {
		s.setKey("kind", d.Kind)
	}
	s.setKey("signature", d.Signature)
	s.setKey("types", d.Types)
	s.setKey("compare", strings.ToLower(d.Compare))
	s.setFileKeys()
	if len(d.Observe) > 0 {
		s.setKey("observe", d.Observe)
	}
	if len(d.Raises) > 0 {
		s.setKey("raises", d.Raises)
	}
	alone, err := s.load()
	if err != nil {
		return nil, err
	}
	if s.spec, err = alone.Spec(d.ID); err != nil {
		return nil, asFlagError(err)
	}
	var silent course.NoAnswerError
	switch s.declared, err = s.spec.Kind.Signature(s.spec); {
	case errors.As(err, &silent):
		return nil, fmt.Errorf("%s returns nothing; add --observe printed to grade what it prints, or --observe arguments to grade how it changes them", silent.Name)
	case err != nil && d.Signature+d.Types == "":
		return nil, errors.New(`give the function, as in --signature "Add(a int, b int) int" or "def add(a: int, b: int) -> int", ` +
			"or a solution with --from FILE, or choose another --kind")
	case err != nil:
		return nil, fmt.Errorf("--%w", err)
	case d.Speed && !s.spec.Kind.HasInputs():
		return nil, fmt.Errorf("--speed: with --kind %s, set speed = true on a group once its tests are written", d.Kind)
	}
	if err := cmp.Or(s.chooseLanguages(), s.chooseHelpers()); err != nil {
		return nil, err
	}
	if err := s.write(); err != nil {
		return nil, err
	}
	if err := s.addGiven(); err != nil {
		return nil, err
	}
	if alone, err = s.load(); err != nil {
		return nil, err
	} else if _, err = alone.Exercise(d.ID); err != nil {
		return nil, err
	}
	return s, nil
}

// asFlagError drops the file's name from an error of the loader. The key that is left is named like its flag.
func asFlagError(err error) error { return fmt.Errorf("--%w", cmp.Or(errors.Unwrap(err), err)) }

func (s *skeleton) setKey(key string, v any) {
	if lines, _ := v.(string); strings.Contains(lines, "\n") && !strings.Contains(lines, "'''") && text.Safe(lines) == lines {
		s.files[s.dir+"exercise.toml"] += key + " = '''\n" + strings.Trim(lines, "\n") + "\n'''\n"
	} else if v != "" {
		s.files[s.dir+"exercise.toml"] += key + " = " + course.TOML(v) + "\n"
	}
}

// load returns the course with no exercise but this one.
func (s *skeleton) load() (*course.Course, error) {
	return course.LoadFiles(s.course.Only(), s.files, kind.All)
}

func (s *skeleton) chooseLanguages() error {
	possible := s.spec.Languages
	for _, language := range s.Languages {
		if !slices.Contains(s.course.Languages, language) {
			return fmt.Errorf("--lang: the course has no language %q; add it to languages in %s, or %s",
				language, course.ManifestPath, text.Suggest(language, s.course.Languages))
		} else if !slices.Contains(possible, language) && s.declared.Python {
			return fmt.Errorf("--lang %s: a signature in Python is for Python alone", language)
		} else if !slices.Contains(possible, language) {
			return fmt.Errorf("--kind %s needs %s; choose another kind for %s", s.spec.Kind.Name, strings.Join(possible, " or "), language)
		}
	}
	if len(s.Languages) == 0 {
		s.Languages = possible
	} else if !slices.Equal(s.Languages, possible) {
		s.setKey("languages", s.Languages)
	}
	return nil
}

// chooseHelpers settles the languages of the checkers, the first of which has the generator.
// Students run the checker, so by default each has one that needs no other toolchain.
func (s *skeleton) chooseHelpers() error {
	isAble := func(name string) bool {
		language := s.course.Lang(name)
		return language.Authoring.Generator != nil && (!s.declared.Python || language.PythonTypes)
	}
	able := lists.Filter(languages.Full.Names(), isAble)
	s.helpers = lists.Filter(s.Languages, isAble)
	switch chosen := strings.ToLower(s.Helpers); {
	case slices.Contains(able, chosen):
		s.helpers = []string{chosen}
	case chosen != "":
		return errors.New("--helpers: generators and checkers are written in " + strings.Join(able, " or "))
	case len(s.helpers) == 0 && s.spec.Compare == course.Checker:
		s.helpers = slices.DeleteFunc(able, func(name string) bool { return !s.course.Lang(name).Authoring.DefaultHelper })
	}
	return nil
}
