package grader

import (
	"cmp"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Bounds on what a report shows of one case.
const (
	valueWidth    = 240
	gridCallWidth = 72
	textBytes     = 1500
	textLines     = 20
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
	e, args := t.solution.Exercise, t.solution.Exercise.Args(t.Case)
	switch e.Kind {
	case course.Tests:
		d.Call = shownText(t.Case.Name)
		return d
	case course.Program:
		d.Input = shownText(args[0].(string))
	default:
		d.Call = t.solution.Call(t.Case)
		if picture := t.solution.Picture(args); picture != nil {
			d.Input = picture.String()
		}
	}
	if t.Verdict == Wrong {
		got, want := t.Answer(), t.solution.decode(t.Case.Want.Value)
		d.Got, d.Want = t.show(args, got, want, t.Blamed()), t.show(args, want, got, nil)
		// Three grids would fill a screen. A path is drawn on its maze, and a
		// checker's reason says more of a board than another right one does.
		switch gotDrawn, wantDrawn := strings.Contains(d.Got, "\n"), strings.Contains(d.Want, "\n"); {
		case e.View == course.PathView && (gotDrawn || wantDrawn):
			d.Input = ""
		case e.View == course.GridView && e.Compare == course.Checker && gotDrawn:
			d.Want = ""
		}
		if t.Outcome.End == run.Failed {
			d.Got = shownText(strings.TrimSuffix("an error: "+t.Outcome.Text, ": "))
		}
		if d.Got == "" {
			d.Got = t.misfit()
		}
		if t.Case.Want.Failed {
			d.Want = "an error"
		}
	}
	return d
}

// Call writes a case as a call, on one line. A grid too long for that goes by
// its name, and is to be drawn.
func (s Submission) Call(c course.Case) string {
	style := s.Style()
	if s.Exercise.Kind == course.Program {
		return text.Line(s.Exercise.ShowInput(c, style, gridCallWidth))
	}
	signature, args := s.Exercise.Signature, s.Exercise.Args(c)
	call := style.Call(signature, args, valueWidth)
	if len(call) > gridCallWidth && s.Picture(args) != nil {
		parts := []string{style.Name(signature.Params[0].Name)}
		for i := 1; i < len(args); i++ {
			parts = append(parts, style.Format(args[i], signature.Params[i].Type, gridCallWidth))
		}
		call = style.Name(signature.Name) + "(" + strings.Join(parts, ", ") + ")"
	}
	return text.Line(call)
}

// Answer returns what the solution gave. That is nil unless it gave a value of
// the right type.
func (t Trial) Answer() *Answer {
	if t.Outcome.End != run.Returned {
		return nil
	}
	return t.solution.decode(t.Outcome.Value)
}

// An Answer holds a decoded value, which may itself be nil.
type Answer struct{ Value any }

func (s Submission) decode(encoded []byte) *Answer {
	decoded, err := value.Decode(encoded, s.Exercise.Signature.Output())
	if err != nil {
		return nil
	}
	return &Answer{decoded}
}

// misfit writes out a result of the wrong type, if it is a simple one.
func (t Trial) misfit() string {
	for _, kind := range []value.Kind{value.Bool, value.Int, value.Float, value.String} {
		plain := &value.Type{Kind: value.Pointer, Elem: &value.Type{Kind: kind}}
		for _, guess := range []*value.Type{plain, {Kind: value.Slice, Elem: plain}} {
			if result, err := value.Decode(t.Outcome.Value, guess); err == nil {
				return text.Safe(t.solution.Style().Format(result, guess, valueWidth))
			}
		}
	}
	return ""
}

// show writes an answer out or draws it, given the one that it is held against.
func (t Trial) show(args []any, answer, other *Answer, blamed []int64) string {
	e := t.solution.Exercise
	if answer == nil { // the reason says what it was
		return ""
	}
	if e.Kind == course.Program {
		return shownText(answer.Value.(string))
	}
	written := text.Safe(t.solution.Style().Format(answer.Value, e.Signature.Output(), valueWidth))
	drawn := t.drawAnswer(args, answer.Value, cmp.Or(other, &Answer{}).Value, blamed)
	if drawn != "" && e.View == course.PathView && blamed != nil {
		return drawn + "\n" + written // a drawing cannot show a step off the maze, or one made twice
	}
	return cmp.Or(drawn, written)
}

// places looks up the lines of a fault in the student's own files.
func (s Submission) places(fault lang.Fault) (places []Place) {
	files := s.sourceFiles()
	for _, at := range fault.Places[:min(len(fault.Places), textLines)] {
		i := slices.IndexFunc(files, func(f lang.File) bool { return f.Name == at.File })
		if i < 0 {
			continue
		}
		lines := strings.Split(files[i].Text, "\n")
		if at.Line < 1 || at.Line > len(lines) {
			continue
		}
		place := Place{Line: at.Line, Source: text.Line(text.Clip(lines[at.Line-1], valueWidth))}
		if i > 0 {
			place.File = text.Line(s.Files[i].Path)
		}
		if at.Column > 0 && at.Column <= len(place.Source)+1 {
			place.Column = at.Column
		}
		places = append(places, place)
	}
	return places
}
