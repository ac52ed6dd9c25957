package grader

import (
	"cmp"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Reveal says how much of the hidden cases a report gives away. With any but
// RevealNothing, the report is for staff alone.
type Reveal int

// The degrees.
const (
	RevealNothing Reveal = iota
	RevealCases          // every failing case has a line of its own and a Detail
	RevealValues         // and its values are not shortened
)

// revealed is Detail for staff. It has the expected answer also where none was given.
func (t Trial) revealed() *Detail {
	d := t.Detail()
	e, style := t.solution.Exercise.Of(t.Call), t.solution.Lang().Style
	if t.Outcome.AtStart || !e.Kind.HasInputs() {
		return d
	}
	var want *course.Value
	if t.Call.Want.Failed {
		d.Want = cmp.Or(d.Want, t.Call.Want.ErrorName())
	} else if e.Signature.HasResult() {
		want = e.Decode(t.Call.Want.Value)
		d.Want = cmp.Or(d.Want, e.Kind.Show(e, style, course.Run{Args: e.Args(t.Call), Want: want}).Want)
	}
	if t.solution.grader.Options.Reveal < RevealValues {
		return d
	}
	var calls []string
	for _, call := range t.Case.Calls[:t.Index+1] {
		calls = append(calls, text.Line(e.ShowInput(call, style, value.MaxBytes)))
	}
	d.After, d.Call, d.Input = strings.Join(calls[:t.Index], "\n"), calls[t.Index], ""
	for field, answer := range map[*string]*course.Value{&d.Got: t.Answer(), &d.Want: want} {
		if answer != nil && *field != "" && t.Got == "" {
			*field = text.Safe(style.Format(answer.Value, e.Signature.Output(), value.MaxBytes))
		}
	}
	return d
}
