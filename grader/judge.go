package grader

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// Style returns how values are written in the submission's language.
func (s Submission) Style() value.Style { return s.Lang().Style }

// Judge returns why an answer to a case is wrong, or "" if it is right.
func (s *Solution) Judge(ctx context.Context, c course.Case, got course.Answer) (string, error) {
	switch want := c.Want; {
	case got.Failed && !want.Failed:
		return "it gave an error, but there is an answer", nil
	case !got.Failed && want.Failed:
		return "it gave an answer, but there is none: it should " + s.Style().Fail, nil
	case got.Failed, bytes.Equal(got.Value, want.Value): // the reference's own answer was judged when it was made
		return "", nil
	}
	return s.compare(ctx, c, got.Value)
}

func (s *Solution) compare(ctx context.Context, c course.Case, encoded []byte) (string, error) {
	e, t := s.Exercise, s.Exercise.Signature.Output()
	got, err := value.Decode(encoded, t)
	if err != nil && s.Lang().NoResult != "" && bytes.Equal(encoded, value.Encode(nil, &value.Type{Kind: value.Pointer})) {
		return s.Lang().NoResult + ": " + err.Error(), nil
	} else if err != nil {
		return "the result has the wrong type: " + err.Error(), nil
	}
	want, err := value.Decode(c.Want.Value, t)
	if err != nil {
		return "", err
	}
	comparer := value.Comparer{Style: s.Style(), Tolerance: e.Tolerance}
	switch e.Compare {
	case course.Checker:
		return s.check(ctx, c, got, want)
	case course.Unordered:
		return comparer.Unordered(got, want, t), nil
	case course.Tokens:
		return compareOutput(comparer.Tokens, got.(string), want.(string)), nil
	case course.Lines:
		return compareOutput(comparer.Lines, got.(string), want.(string)), nil
	case course.Floats:
		return compareOutput(comparer.Floats, got.(string), want.(string)), nil
	}
	if e.Kind == course.Tests && got != want {
		return "the test failed, as it has printed below", nil
	}
	return comparer.Exact(got, want, t), nil
}

// compareOutput says why a program's output is wrong, and whether the right one is
// there behind other text.
func compareOutput(differ func(got, want string) string, got, want string) string {
	reason := differ(got, want)
	if reason == "" {
		return ""
	}
	words, wanted := strings.Fields(got), strings.Fields(want)
	if extra := len(words) - len(wanted); extra > 0 && len(wanted) > 0 && differ(strings.Join(words[extra:], " "), strings.Join(wanted, " ")) == "" {
		reason += "\nit ends with the right answer; print debug text and prompts to standard error, which is not compared"
	}
	return reason
}

// check asks the course's checker, which runs apart from the solution.
func (s *Solution) check(ctx context.Context, c course.Case, got, want any) (string, error) {
	e := s.Exercise
	signature := e.Signature.Checker()
	args := slices.Concat(e.Args(c), spread(got, len(e.Signature.Results)), spread(want, len(e.Signature.Results)))
	input := value.Encode(args, signature.Input())
	file := e.Checkers.Prefer(s.Language)

	// A class gives the same few answers again and again.
	key := cache.Key(e.Digest, file.Path, input)
	if reason, ok := s.grader.kept.reason(key); ok {
		return reason, nil
	}
	if s.checker == nil {
		programs, err := s.grader.own(ctx, checkerPart(e, s.Language))
		if err != nil {
			return "", err
		}
		s.checker = programs[0].Start()
	}
	outcome, err := callOwn(ctx, s.checker, e, file, c.Name, input)
	if err != nil {
		return "", err
	}
	reason := ""
	if outcome.End == run.Failed {
		reason = cmp.Or(outcome.Text, "the checker rejects it")
	} else if _, err := value.Decode(outcome.Value, signature.Output()); err != nil {
		// Taking "return False" for acceptance would pass wrong answers.
		return "", faultOn(file, c.Name, "returns a value", "a checker returns nothing, and rejects an answer by raising ValueError")
	}
	s.grader.kept.keepReason(key, reason)
	return reason, nil
}

// spread returns a function's results one by one.
func spread(results any, count int) []any {
	if count == 1 {
		return []any{results}
	}
	return results.([]any)
}
