package grader

import (
	"cmp"
	"strings"

	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Detail lays the trial out for the student. It must not be called for a hidden
// case, nor for one whose process has seen a hidden case before.
func (t Trial) Detail() *Detail {
	d := &Detail{Reason: text.Excerpt(t.Reason), Printed: text.Excerpt(t.Outcome.Printed)}
	if len(t.Outcome.Faults) > 0 {
		d.Places = t.solution.faultPlaces(t.Outcome.Faults[0])
	}
	if t.Outcome.AtStart { // the case may be a hidden one that was never sent
		return d
	}
	e := t.solution.Exercise.Of(t.Call)
	d.After = t.earlierCalls()
	if !t.Outcome.Answered() && t.Index >= run.PromptAnswers && len(d.Places) == 0 && t.Outcome.End != run.OutOfSteps {
		d.Reason += "\nthat was in this call or a later one"
	}
	if answers := t.Outcome.Answers; t.Got == "" && len(answers) > t.Index {
		d.Printed = text.Excerpt(answers[t.Index].Output + t.Outcome.Printed)
	}
	if d.IsTest = !e.Kind.HasInputs(); d.IsTest {
		d.Printed = text.LongExcerpt(t.Outcome.Printed)
	}
	call := course.Run{Name: t.Case.Name, Args: e.Args(t.Call), Cell: t.Cell}
	if t.Verdict == Wrong {
		call.Got, call.Want = t.Answer(), e.Decode(t.Call.Want.Value)
	}
	shown := e.Kind.Show(e, t.solution.Lang().Style, call)
	d.Call, d.Input, d.Got, d.Want = shown.Call, shown.Input, shown.Got, shown.Want
	if t.Verdict != Wrong {
		return d
	} else if t.Got != "" {
		d.Got, d.Want = t.Got, t.Want
		return d
	}
	if t.Outcome.End == run.Failed {
		d.Got = t.failure()
	} else if call.Got == nil {
		d.Got = t.misfit()
	}
	if t.Call.Want.Failed {
		d.Want = t.Call.Want.ErrorName()
	}
	return d
}

// earlierCalls lists the calls before the trial's own, with their answers, which were
// right. Of a long list it has the first and the latest.
func (t Trial) earlierCalls() string {
	const latest, width = 14, 72
	style := t.solution.Lang().Style
	var lines []string
	for i := 0; i < t.Index; i++ {
		if skipped := t.Index - latest - 1; i == 1 && skipped > 1 {
			lines, i = append(lines, "… "+text.Count(skipped, "call")), i+skipped
		}
		line := t.solution.Exercise.ShowInput(t.Case.Calls[i], style, width)
		if answer := t.earlierAnswer(i, width); answer != "" {
			line += " → " + answer
		}
		lines = append(lines, text.Line(line))
	}
	return strings.Join(lines, "\n")
}

// earlierAnswer writes what one of those calls gave, if it gives anything.
func (t Trial) earlierAnswer(i, width int) string {
	call := t.Case.Calls[i]
	e := t.solution.Exercise.Of(call)
	if answer := t.Outcome.Answers[i]; answer.Failed {
		return cases.AnswerOf(answer).ErrorName()
	} else if got := e.Decode(answer.Value); got != nil && e.Signature.HasResult() {
		return t.solution.Lang().Style.Format(got.Value, e.Signature.Output(), width)
	}
	return ""
}

// WriteWhole puts the trial's input into its detail uncut, and its calls as source code.
func (t Trial) WriteWhole(d *Detail) {
	style := t.solution.Lang().Style
	var lines []string
	for i, call := range t.Case.Calls[:t.Index] {
		e := t.solution.Exercise.Of(call)
		line := style.Source(e.Signature, e.Args(call))
		if answer := t.earlierAnswer(i, value.Width); answer != "" {
			line += "  " + cmp.Or(style.Code.Comment, "→") + " " + answer
		}
		lines = append(lines, text.Line(line))
	}
	e := t.solution.Exercise.Of(t.Call)
	shown := e.Kind.Show(e, style, course.Run{Args: e.Args(t.Call), Whole: true})
	if d.After, d.Call = strings.Join(lines, "\n"), shown.Call; d.Input != "" { // or an answer is drawn on it
		d.Input = shown.Input
	}
}

// ShowCall writes a case's calls on one line.
func (s Submission) ShowCall(c course.Case) string {
	e, style := s.Exercise.Of(c.Last()), s.Lang().Style
	if len(c.Calls) > 1 {
		return text.Line(e.ShowCalls(c.Calls, style, 72))
	}
	return cmp.Or(e.Kind.Show(e, style, course.Run{Name: c.Name, Args: e.Args(c.Last())}).Call, text.Line(e.ShowInput(c.Last(), style, 72)))
}

// Answer returns what the solution gave. That is nil unless it gave a value of
// the right type.
func (t Trial) Answer() *course.Value {
	if t.Outcome.End != run.Returned {
		return nil
	}
	return t.solution.Exercise.Of(t.Call).Decode(t.Outcome.Value)
}

// failure writes the error that was the answer.
func (t Trial) failure() string {
	return text.Excerpt(strings.TrimSuffix("an error: "+t.Outcome.Text, ": "))
}

// misfit writes out a result of the wrong type, if it is a simple one.
func (t Trial) misfit() string {
	if signature := t.solution.Exercise.Signature; signature.Python {
		guess := value.Any(signature.Structs)
		if result, err := value.Decode(t.Outcome.Value, guess); err == nil {
			return text.Safe(t.solution.Lang().Style.Format(result, guess, value.Width))
		}
	}
	for _, kind := range []value.Kind{value.Bool, value.Int, value.Float, value.String} {
		plain := &value.Type{Kind: value.Pointer, Elem: &value.Type{Kind: kind}}
		for _, guess := range []*value.Type{plain, {Kind: value.Slice, Elem: plain}} {
			if result, err := value.Decode(t.Outcome.Value, guess); err == nil {
				return text.Safe(t.solution.Lang().Style.Format(result, guess, value.Width))
			}
		}
	}
	return ""
}
