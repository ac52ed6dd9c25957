package author

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Draft is what is known of an exercise before it is written. Only the id is
// required, and for a function its signature.
type Draft struct {
	ID, Title, Chapter string
	Kind               string
	Signature, Types   string
	Compare            course.Comparison
	Languages          []string
	Helpers            string // the language of the generator and the checker
	Speed              bool   // with a speed group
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
	d.Kind = strings.ToLower(cmp.Or(d.Kind, kind.All[0].Name))
	d.Compare = course.Comparison(strings.ToLower(string(d.Compare)))
	words := strings.NewReplacer("-", " ", "_", " ").Replace(d.ID)
	d.Title = cmp.Or(d.Title, strings.ToUpper(words[:1])+words[1:])
	s = &skeleton{Draft: d, course: c, files: map[string]string{}}
	if err := cmp.Or(s.checkKind(), s.chooseLanguages(), s.chooseHelpers()); err != nil {
		return nil, err
	}
	spec := course.Spec{Kind: s.kind(), SignatureText: d.Signature, Types: d.Types, Compare: d.Compare, View: course.CallsView}
	if s.signature, err = spec.Kind.Signature(&spec); err != nil {
		return nil, fmt.Errorf("--%w", err)
	}
	s.write()
	return s, nil
}

func (s *skeleton) kind() *course.Kind {
	return kind.All[max(0, slices.IndexFunc(kind.All, func(k *course.Kind) bool { return k.Name == s.Kind }))]
}

func (s *skeleton) checkKind() error {
	kinds := []string{"function", "program", "tests"}
	switch {
	case !slices.Contains(kinds, s.Kind):
		return fmt.Errorf("--kind: unknown value %q; %s", s.Kind, text.Suggest(s.Kind, kinds))
	case s.Kind == "function" && s.Signature == "":
		return errors.New(`give the function, as in --signature "Add(a int, b int) int", or choose --kind program or --kind tests`)
	case s.Kind != "function" && s.Signature+s.Types != "":
		return fmt.Errorf("--kind %s has no --signature or --types", s.Kind)
	case s.Kind == "tests" && s.Speed:
		return errors.New("--speed: with --kind tests, set speed = true on a group once its tests are written")
	}
	return nil
}

func (s *skeleton) chooseLanguages() error {
	possible := slices.Clone(s.course.Languages)
	if !s.kind().AnyLanguage {
		possible = s.course.Counted(possible)
	}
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
	if s.Kind == "tests" && slices.Contains(s.Languages, "python") && s.ID[0] <= '9' {
		return errors.New("the id must start with a letter, since Python tests import the solution by it")
	}
	return nil
}

// chooseHelpers settles the languages of the generator and the checkers. Students
// run the checker, so by default each has one that needs no other toolchain.
func (s *skeleton) chooseHelpers() error {
	s.checkers = s.course.Counted(s.Languages)
	switch chosen := strings.ToLower(s.Helpers); {
	case isCounted(chosen):
		s.checkers = []string{chosen}
	case chosen != "":
		return errors.New("--helpers: generators and checkers are written in go or python")
	case len(s.checkers) == 0 && s.Compare == course.Checker:
		s.checkers = []string{"python"}
	}
	s.Helpers = cmp.Or(s.checkers...)
	return nil
}
