package mistake

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// A fact is something that is true of an answer.
type fact struct {
	words string // "The answer is 1 too low"
	// exact says that solutions of which it is true, on the same inputs, have the same mistake.
	exact bool
}

// wrong describes the wrong answers by the first fact that is true of them all.
func (s subject) wrong() finding {
	wrong, passed := lists.Filter(s.trials, isWrong), lists.Filter(s.trials, isPass)
	chosen := fact{words: "Wrong answers"}
	if facts := s.alwaysTrue(s.facts(wrong[0]), wrong[1:]); len(facts) > 0 {
		chosen = facts[0]
		// A solution that always returns 0 is right where that is the answer.
		if always := s.alwaysTrue(facts, passed); len(always) > 0 && len(wrong) > 1 && !s.Exercise.IsObject() {
			chosen, passed = always[0], nil
		}
	}
	scope := s.scope(wrong, passed)
	f := finding{title: chosen.words + " " + scope.words, example: smallest(wrong)}
	if !chosen.exact || !scope.whole {
		f.apart = s.fingerprint(wrong)
	}
	return f
}

// fingerprint stands for the wrong answers and their inputs. It leaves out the tests
// of speed if it can, since a slower solution with the same mistake skips those.
func (s subject) fingerprint(wrong []grader.Trial) string {
	if untimed := lists.Filter(wrong, func(t grader.Trial) bool { return t.Case.StepLimit == 0 }); len(untimed) > 0 {
		wrong = untimed
	}
	var parts []any
	for _, t := range wrong {
		e := s.Exercise.Of(t.Call)
		parts = append(parts, t.Case.Group, t.Case.Name, t.Index, t.Call.Input, t.Got, raised(t))
		switch answer := t.Answer(); {
		case answer == nil:
			parts = append(parts, t.Outcome.End, t.Outcome.Value)
		case hasChecker(e): // answers that differ may have one fault
			parts = append(parts, generalize(t.Reason))
		default:
			parts = append(parts, e.Kind.Canonical(e, rounded(answer.Value)))
		}
	}
	return cache.Key(parts...)
}

func hasChecker(e *course.Exercise) bool { return e.Compare == course.Checker || e.Validator.Run != "" }

// raised returns the class of the exception that is a trial's answer, if it has one.
func raised(t grader.Trial) string {
	if t.Outcome.End != run.Failed {
		return ""
	}
	return t.Outcome.Answers[t.Index].Raised
}

// rounded drops the digits of floats that depend on the order of additions.
func rounded(v any) any {
	switch v := v.(type) {
	case float64:
		short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', 8, 64), 64)
		return short + 0 // which has no sign if it is zero
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = rounded(item)
		}
		return items
	}
	return v
}

// facts returns what is true of a trial's answer, the most telling first.
func (s subject) facts(t grader.Trial) (facts []fact) {
	e, style, want := s.Exercise.Of(t.Call), s.Lang().Style, t.Call.Want
	switch got := t.Answer(); {
	case t.Outcome.End == run.Cyclic:
		return []fact{{"Returns a value that holds itself", true}}
	case t.Outcome.End == run.Failed:
		gives := "Gives an error"
		if raised(t) != "" {
			gives = "Raises " + raised(t)
		}
		if !want.Failed {
			facts = append(facts, fact{gives + " in place of an answer", true})
		} else if isWrong(t) && want.Raised != raised(t) {
			facts = append(facts, fact{gives + " in place of " + want.Raised, true})
		}
		return append(facts, fact{gives, true})
	case got == nil && !want.Failed:
		return s.misfitFacts(t)
	case got == nil:
		return append(s.misfitFacts(t), fact{"Gives no error", false})
	case want.Failed:
		return append(s.constantFacts(e, got.Value), fact{"Gives an answer in place of an error", true})
	case !e.Signature.HasResult() || t.Got != "":
		return s.effectFacts(t)
	default:
		output, right := e.Signature.Output(), e.Decode(want.Value).Value
		if facts = s.constantFacts(e, got.Value); len(facts) > 0 && isWrong(t) && isPlain(right) && !s.isProgram() {
			facts = slices.Insert(facts, 0, fact{facts[0].words + " in place of " + style.Format(right, output, 40), true})
		}
		if hasChecker(e) { // the reference's answer is only one of the right ones
			if isWrong(t) {
				facts = append(facts, fact{"The checker says “" + generalize(t.Reason) + "”", false})
			}
			return facts
		}
		// The bytes are looked at first, as that is far quicker than to decode a large input.
		if len(e.Signature.Params) > 0 && !s.isProgram() && bytes.Contains(t.Call.Input, t.Outcome.Value) && isSame(e.Args(t.Call)[0], got.Value) {
			facts = append(facts, fact{"Returns " + style.Parameter(e.Signature, 0) + " as it is", true})
		}
		noun := "The answer"
		if s.isProgram() {
			noun = "The output"
		}
		return append(facts, comparer{style, e.Compare == course.Unordered}.compare(noun, got.Value, right, output)...)
	}
}

// constantFacts names an answer that is short.
func (s subject) constantFacts(e *course.Exercise, got any) []fact {
	const short = 24
	if value.Count(got) > short {
		return nil
	}
	shown := s.Lang().Style.Format(got, e.Signature.Output(), value.Width)
	switch printed, _ := got.(string); {
	case len(shown) > short:
		return nil
	case !s.isProgram():
		return []fact{{"Returns " + shown, true}}
	case strings.TrimSpace(printed) == "":
		return []fact{{"Prints nothing", true}}
	default:
		return []fact{{"Prints " + strconv.Quote(strings.TrimSpace(printed)), true}}
	}
}

// misfitFacts describes an answer of the wrong type.
func (s subject) misfitFacts(t grader.Trial) (facts []fact) {
	e, style := s.Exercise.Of(t.Call), s.Lang().Style
	anything := value.Any(e.Signature.Structs)
	decoded, err := value.Decode(t.Outcome.Value, anything)
	if err == nil {
		switch got, kind := value.Resolve(decoded, anything); {
		case got != nil && e.Signature.HasResult():
			name, _, _ := strings.Cut(kind.Annotation(), "[")
			if wanted, _, _ := strings.Cut(e.Signature.Output().Annotation(), "["); name != wanted {
				facts = append(facts, fact{"Returns a " + name + " value", true})
			}
		case got != nil:
			facts = append(facts, fact{"Returns a value in place of nothing", true})
		case s.printsAnswer(t):
			facts = append(facts, fact{"Prints the answer and returns " + style.Nothing, true})
			fallthrough
		default:
			facts = append(facts, fact{"Returns " + style.Nothing, true})
		}
	}
	return append(facts, fact{"The answer has the wrong type", false})
}

func (s subject) printsAnswer(t grader.Trial) bool {
	e := s.Exercise.Of(t.Call)
	want := e.Decode(t.Call.Want.Value)
	printed := strings.TrimSpace(t.Outcome.Printed)
	return want != nil && printed != "" && strings.HasSuffix(printed, strings.Trim(s.Lang().Style.Format(want.Value, e.Signature.Output(), value.Width), `"`))
}

// effectFacts describes what a call has done to its arguments, or has printed.
func (s subject) effectFacts(t grader.Trial) []fact {
	e, style := s.Exercise.Of(t.Call), s.Lang().Style
	got, want := t.Outcome.Answers[t.Index], t.Call.Want
	for i, right := range want.Args {
		if i >= len(got.Args) || bytes.Equal(got.Args[i], right) {
			continue
		}
		name, kind := style.Parameter(e.Signature, i), e.Signature.Params[i].Type
		given := value.Encode(e.Args(t.Call)[i], kind)
		left, err := value.Decode(got.Args[i], kind)
		wanted, _ := value.Decode(right, kind) // it was checked when it was made
		switch {
		case bytes.Equal(given, right):
			return []fact{{"Changes its argument " + name, true}}
		case bytes.Equal(given, got.Args[i]):
			return []fact{{"Leaves " + name + " as it was", true}}
		case err == nil:
			return comparer{style: style}.compare("Afterwards "+name, left, wanted, kind)
		}
	}
	if want.Printed != "" && strings.TrimSpace(got.Output) == "" {
		return []fact{{"Prints nothing", true}}
	}
	return textFacts("The output", got.Output, want.Printed)
}

// alwaysTrue keeps those facts that are true of all of the trials.
func (s subject) alwaysTrue(facts []fact, trials []grader.Trial) []fact {
	for i := 0; i < len(trials) && len(facts) > 0; i++ {
		facts = lists.Shared(facts, s.facts(trials[i]))
	}
	return facts
}
