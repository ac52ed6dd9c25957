package cases

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Judge holds answers against the reference's, in the words of one language.
// It is not safe for concurrent use.
type Judge struct {
	maker    *Maker
	exercise *course.Exercise
	language *lang.Language
	checker  *run.Session
}

// Judge returns a Judge, which the caller must close.
func (m *Maker) Judge(e *course.Exercise, language string) *Judge {
	return &Judge{maker: m, exercise: e, language: e.Course.Lang(language)}
}

// Close ends the checker's process.
func (j *Judge) Close() {
	if j.checker != nil {
		j.checker.Close()
	}
}

// Judge returns what is wrong with an answer to one of a case's calls.
func (j *Judge) Judge(ctx context.Context, caseName string, call course.Call, got course.Answer) (course.Difference, error) {
	wrong, err := j.judgeResult(ctx, caseName, call, got)
	if wrong.Reason != "" || err != nil {
		return wrong, err
	}
	if wrong = j.compareArguments(call, got); wrong.Reason != "" {
		return wrong, nil
	}
	return comparePrinted(got.Printed, call.Want.Printed), nil
}

func (j *Judge) judgeResult(ctx context.Context, caseName string, call course.Call, got course.Answer) (course.Difference, error) {
	switch want := call.Want; {
	case j.exercise.Validator.Run != "":
		return j.validate(ctx, caseName, call, got)
	case got.Failed && !want.Failed && !j.exercise.Declared.Functions[call.Function].HasResult():
		return course.Difference{Reason: "it gave an error, but should not"}, nil
	case got.Failed && !want.Failed:
		return course.Difference{Reason: "it gave an error, but there is an answer"}, nil
	case !got.Failed && want.Raised != "":
		return course.Difference{Reason: "it should raise " + want.Raised}, nil
	case !got.Failed && want.Failed:
		return course.Difference{Reason: "it gave an answer, but there is none: it should " + j.language.Style.Fail}, nil
	case got.Raised != want.Raised && got.Raised != "" && want.Raised != "": // Go's errors have no class
		return course.Difference{Reason: "it raises " + got.Raised + ", not " + want.Raised}, nil
	case got.Failed, bytes.Equal(got.Value, want.Value): // the reference's own answer was judged when it was made
		return course.Difference{}, nil
	}
	return j.compare(ctx, caseName, call, got.Value)
}

func (j *Judge) compare(ctx context.Context, caseName string, call course.Call, encoded []byte) (course.Difference, error) {
	e := j.exercise.Of(call)
	got, err := value.Decode(encoded, e.Signature.Output())
	if err != nil && !e.Signature.HasResult() {
		return course.Difference{Reason: "it returns a value, but should return nothing"}, nil
	} else if err != nil && j.language.Phrases.NoResult != "" && bytes.Equal(encoded, value.Encode(nil, &value.Type{Kind: value.Pointer})) {
		return course.Difference{Reason: j.language.Phrases.NoResult}, nil
	} else if err != nil {
		return course.Difference{Reason: "the result has the wrong type: " + err.Error()}, nil
	}
	want, err := value.Decode(call.Want.Value, e.Signature.Output())
	if err != nil {
		return course.Difference{}, err
	}
	if e.Compare != course.Checker {
		return e.Kind.Compare(e, j.language.Style, got, want), nil
	}
	results := len(e.Signature.Results)
	reason, err := j.check(ctx, caseName, call.Function, slices.Concat(e.Args(call), spread(got, results), spread(want, results)))
	return course.Difference{Reason: reason, Cell: namedCell(reason)}, err
}

// check asks the course's checker, which runs apart from the solution.
func (j *Judge) check(ctx context.Context, caseName string, function int, args []any) (string, error) {
	checker := checkerPart(j.exercise, j.language.Name)
	signature := checker.declared.Functions[function]
	input := value.Encode(args, signature.Input())
	// A class gives the same few answers again and again.
	key := cache.Key(checker.key(), function, input)
	if reason, ok := j.maker.reasons.Get(key); ok {
		return reason, nil
	}
	if j.checker == nil {
		build, err := j.maker.build(ctx, checker)
		if err != nil {
			return "", err
		}
		j.checker = build.Shown.Start()
	}
	outcome, err := checker.call(ctx, j.checker, caseName, course.Call{Function: function, Input: input})
	if err != nil {
		return "", err
	}
	reason := ""
	if outcome.End == run.Failed {
		reason = cmp.Or(outcome.Text, "the checker rejects it")
	} else if _, err := value.Decode(outcome.Value, signature.Output()); err != nil {
		// Taking "return False" for acceptance would pass wrong answers.
		return "", checker.fault(caseName, "returns a value", "a checker returns nothing, and rejects an answer by raising ValueError")
	}
	j.maker.reasons.Add(key, reason)
	return reason, nil
}

var cellPattern = text.Pattern(`\[(-?\d+)(?:, ?|\]\[)(-?\d+)\]`)

// namedCell returns the [row, column] that a checker's reason names first, or nil.
func namedCell(reason string) []int64 {
	match := cellPattern().FindStringSubmatch(reason)
	if match == nil {
		return nil
	}
	row, _ := strconv.ParseInt(match[1], 10, 64) // one that is too large is off the grid either way
	column, _ := strconv.ParseInt(match[2], 10, 64)
	return []int64{row, column}
}

// show writes an answer of the right type on one line.
func (j *Judge) show(call course.Call, answer course.Answer) string {
	if answer.Failed {
		return answer.ErrorName()
	}
	e := j.exercise.Of(call)
	return text.Safe(j.language.Style.Format(e.Decode(answer.Value).Value, e.Signature.Output(), value.Width))
}
