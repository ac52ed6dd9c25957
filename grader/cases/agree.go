package cases

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Compared returns the languages whose references must agree: the main ones, and
// those in use. Tests are written for each language apart.
func Compared(e *course.Exercise, used ...string) []string {
	languages := lists.Filter(e.Languages, e.LimitsSteps)
	languages = lists.Shared(languages, slices.Concat(course.MainLanguages(languages), used))
	if len(languages) > 1 && e.Practice == nil && e.Kind.HasInputs() {
		return languages
	}
	return nil
}

// CheckAgreement returns a course.Fault if an exercise's references give different
// answers, for then a right solution would fail in one of the languages. A
// reference that cannot be run here has no say.
func (m *Maker) CheckAgreement(ctx context.Context, e *course.Exercise, used ...string) error {
	languages := Compared(e, used...)
	fault, err := once(ctx, m, cache.Key("agreement", e.Digest, m.Seed, languages), func() (fault, err error) {
		var all []Answers
		for _, language := range languages {
			if cases, err := m.Cases(ctx, e, language); err == nil {
				all = append(all, Answers{language, cases})
			}
		}
		if err = m.CompareAnswers(ctx, e, all...); course.IsFault(err) {
			return err, nil
		}
		return nil, cmp.Or(err, ctx.Err())
	})
	return cmp.Or(err, fault)
}

// Answers are some cases as the reference of one language has solved them.
type Answers struct {
	Language string
	Cases    []course.Case
}

// CompareAnswers returns a course.Fault for the first input on which the first reference
// and another disagree. A checker may take any answer that is as good as the
// reference's, so it is asked both ways.
func (m *Maker) CompareAnswers(ctx context.Context, e *course.Exercise, all ...Answers) error {
	for i := 1; i < len(all); i++ {
		for _, pair := range [][2]Answers{{all[0], all[i]}, {all[i], all[0]}} {
			if err := m.compareReferences(ctx, e, pair[0], pair[1]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Maker) compareReferences(ctx context.Context, e *course.Exercise, own, other Answers) error {
	first, second := e.References.Prefer(own.Language), e.References.Prefer(other.Language)
	judge := m.Judge(e, first.Language)
	defer judge.Close()
	for i, c := range own.Cases {
		for n, call := range c.Calls {
			theirs := *other.Cases[i].Calls[n].Want
			if e.Compare == course.ByValidator && bytes.Equal(theirs.Value, call.Want.Value) {
				continue // both have passed against this written answer, which need not be an output itself
			}
			if wrong, err := judge.Judge(ctx, c.Name, call, theirs); err != nil {
				return err
			} else if wrong.Reason != "" {
				return &course.Fault{
					Message: fmt.Sprintf("%s and %s disagree on %q", first.Path, second.Path, c.Name),
					Private: text.Safe(fmt.Sprintf("%s\n%s gives %s\n%s gives %s\nso in %[4]s, %[6]s", e.ShowCalls(c.Calls[:n+1], judge.language.Style, value.Width),
						first.Name(), judge.show(call, *call.Want), second.Name(), judge.show(call, theirs), text.Excerpt(wrong.Reason))),
				}
			}
		}
	}
	return nil
}
