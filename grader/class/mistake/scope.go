package mistake

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A scope says on which inputs something happens.
type scope struct {
	words string // "on an empty list"
	// whole says that the words fit all of those inputs and no other that was tried.
	whole bool
	// narrow says that they also name one of the special inputs that solutions forget.
	narrow bool
}

// A trait is something that an input has.
type trait struct {
	words  string
	narrow bool
}

// convincing is how many inputs must have a common trait, and lack it, for that to be more than chance.
const convincing = 4

// scope finds what sets the failed trials apart from the others.
func (s subject) scope(failed, others []grader.Trial) scope {
	e, first := s.Exercise, smallest(failed)
	switch {
	case first.Outcome.AtStart:
		return scope{words: "before any input", whole: true}
	case !e.Kind.HasInputs() && len(others) == 0:
		return scope{words: "in every test", whole: true}
	case !e.Kind.HasInputs():
		return scope{words: "in " + failed[0].Case.Name}
	case e.IsObject(): // what a method does depends on the calls before it
		if slices.ContainsFunc(failed, func(t grader.Trial) bool { return t.Call.Function != first.Call.Function }) {
			return scope{words: "in several methods"}
		}
		return scope{words: "in " + s.function(first)}
	case len(others) == 0 && len(failed) == len(s.trials) && !first.Outcome.Answered():
		return scope{words: "on every input tried", whole: true}
	case len(others) == 0 && !slices.ContainsFunc(s.trials, func(t grader.Trial) bool { return crashName(t) != "" }) && len(failed) > 1:
		return scope{words: "on every input", whole: true}
	}
	shared := s.traits(first)
	for i := 0; i < len(others) && len(shared) > 0; i++ {
		shared = lists.Without(shared, s.traits(others[i]))
	}
	for i := 0; i < len(failed) && len(shared) > 0; i++ { // last, as few traits are left by now
		shared = lists.Shared(shared, s.traits(failed[i]))
	}
	for _, t := range shared {
		if len(others) > 0 && t.narrow || min(len(failed), len(others)) >= convincing {
			return scope{words: t.words, whole: true, narrow: t.narrow}
		}
	}
	return scope{words: s.instance(failed)}
}

// instance names the simplest of the failed inputs.
func (s subject) instance(failed []grader.Trial) string {
	// The author's name for a case says more than its values.
	if c := failed[0].Case; len(failed) == 1 && c.Size == 0 && !c.IsExample() && strings.Count(c.Name, " ") > 1 {
		return fmt.Sprintf("on the case %q", c.Name)
	}
	return "on some inputs, such as " + text.Line(s.Exercise.ShowInput(smallest(failed).Call, s.Lang().Style, 60))
}

// traits returns those of a call's input, the most telling first.
func (s subject) traits(t grader.Trial) (traits []trait) {
	e := s.Exercise.Of(t.Call)
	args := e.Args(t.Call)
	for i, arg := range args {
		name := s.Lang().Style.Parameter(e.Signature, i)
		for _, found := range valueTraits(value.Resolve(arg, e.Signature.Params[i].Type)) {
			switch {
			case !strings.HasPrefix(found.words, "on "):
				found.words = "when " + name + " " + found.words
			case len(args) > 1:
				found.words += " (" + name + ")"
			}
			traits = append(traits, found)
		}
	}
	if t.Call.Want.Failed {
		traits = append(traits, trait{"when there is no answer", true})
	} else if want := e.Decode(t.Call.Want.Value); want != nil && isPlain(want.Value) {
		// Such as -1 for "not found", or an empty list for "no way".
		traits = append(traits, trait{"when the answer should be " + s.Lang().Style.Format(want.Value, e.Signature.Output(), 40), false})
	}
	return traits
}

func isPlain(v any) bool {
	items, isList := v.([]any)
	return isList && len(items) == 0 || v == nil || v == true || v == false || v == int64(0) || v == int64(-1) || v == ""
}

// valueTraits returns words that start with "on", or else follow the parameter's name.
func valueTraits(v any, t *value.Type) (traits []trait) {
	special := func(has bool, words string) {
		if has {
			traits = append(traits, trait{words, true})
		}
	}
	usual := func(has bool, words string) {
		if has {
			traits = append(traits, trait{words, false})
		}
	}
	switch v := v.(type) {
	case nil:
		special(true, "is absent")
	case int64:
		special(v == 0, "is 0")
		special(v == 1, "is 1")
		special(v == 0 || v == 1, "is 0 or 1")
		special(v < 0, "is negative")
		usual(v%2 == 0, "is even")
		usual(v%2 != 0, "is odd")
	case float64:
		special(v == 0, "is 0")
		special(v < 0, "is negative")
	case string:
		special(v == "", "on an empty text")
		special(len(v) == 1, "on a text of one character")
		special(strings.ContainsFunc(v, func(r rune) bool { return r > unicode.MaxASCII }), "on a text that is not ASCII")
		usual(strings.ContainsFunc(v, unicode.IsUpper), "on a text with capitals")
		usual(strings.ContainsFunc(v, unicode.IsPunct), "on a text with punctuation")
		usual(strings.Contains(v, " "), "on a text with spaces")
	case []value.Entry:
		special(len(v) == 0, "is empty")
	case []any:
		if t.Kind != value.Slice {
			break
		}
		list := "list"
		if t.IsSet() {
			list = "set"
		}
		count := func(is func(int64) bool) (n int) {
			for _, item := range v {
				if number, ok := item.(int64); ok && is(number) {
					n++
				}
			}
			return n
		}
		negative := count(func(n int64) bool { return n < 0 })
		special(len(v) == 0, "on an empty "+list)
		special(len(v) == 1, "on a "+list+" of one item")
		special(len(v) <= 1, "on a "+list+" of under two items")
		special(negative > 0 && negative == len(v), "on a "+list+" of only negative numbers")
		usual(negative > 0, "on a "+list+" with a negative number")
		usual(count(func(n int64) bool { return n == 0 }) > 0, "on a "+list+" with a 0")
		usual(len(tallyOf(v, t)) < len(v), "on a "+list+" with repeats")
		usual(len(v)%2 == 0, "on a "+list+" of even length")
		usual(len(v)%2 == 1, "on a "+list+" of odd length")
		usual(len(v) > 1, "on a "+list+" of several items")
	}
	return traits
}
