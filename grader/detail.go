package grader

import (
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Bounds on what a report shows of one case.
const (
	valueWidth = 240
	textBytes  = 1500
	textLines  = 20
)

// shownText makes a solution's or a course's text safe and short.
func shownText(s string) string {
	s = text.Safe(text.Clip(strings.TrimRight(s, "\n"), textBytes))
	if lines := strings.SplitN(s, "\n", textLines+1); len(lines) > textLines {
		return strings.Join(lines[:textLines], "\n") + "\n…"
	}
	return s
}

// Detail lays the trial out for the student. It must not be called for a hidden
// case, nor for one whose process has seen a hidden case before.
func (t Trial) Detail() *Detail {
	d := &Detail{Reason: shownText(t.Reason), Printed: shownText(t.Outcome.Printed)}
	if len(t.Outcome.Faults) > 0 {
		d.Places = t.solution.places(t.Outcome.Faults[0])
	}
	if t.Outcome.AtStart { // the case may be a hidden one that was never sent
		return d
	}
	e := t.solution.Exercise
	decoded, _ := value.Decode(t.Case.Input, e.Signature.Input())
	args := decoded.([]any)
	switch e.Kind {
	case course.Tests:
		d.Call = shownText(t.Case.Name)
		return d
	case course.Program:
		d.Input = shownText(args[0].(string))
	default:
		d.Call = text.Safe(t.solution.Style().Call(e.Signature, args, valueWidth))
	}
	if t.Verdict == Wrong {
		d.Want = t.show(t.Case.Want.Value, t.Case.Want.Failed, "")
		d.Got = t.show(t.Outcome.Value, t.Outcome.End == run.Failed, t.Outcome.Text)
	}
	return d
}

func (t Trial) show(encoded []byte, failed bool, message string) string {
	e := t.solution.Exercise
	if failed {
		return shownText(strings.TrimSuffix("an error: "+message, ": "))
	}
	answer, err := value.Decode(encoded, e.Signature.Output())
	if err != nil { // the reason says what it was
		return ""
	}
	if e.Kind == course.Program {
		return shownText(answer.(string))
	}
	return text.Safe(t.solution.Style().Format(answer, e.Signature.Output(), valueWidth))
}

// places looks up the lines of a fault in the student's own text.
func (s Submission) places(fault lang.Fault) (places []Place) {
	lines := strings.Split(s.Text, "\n")
	for _, line := range fault.Lines {
		if line >= 1 && line <= len(lines) && len(places) < textLines {
			places = append(places, Place{Line: line, Source: text.Line(text.Clip(lines[line-1], valueWidth))})
		}
	}
	if len(places) > 0 && fault.Column > 0 && fault.Column <= len(places[0].Source)+1 {
		places[0].Column = fault.Column
	}
	return places
}
