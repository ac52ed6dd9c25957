package calls

import (
	"cmp"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// lineWidth is the longest call in which a grid is written out.
const lineWidth = 72

func showInput(e *course.Exercise, style value.Style, args []any, width int) string {
	return style.Call(e.Signature, args, width)
}

func show(e *course.Exercise, style value.Style, run course.Run) course.Shown {
	shown := course.Shown{Call: style.Call(e.Signature, run.Args, value.Width)}
	if picture := e.Picture(run.Args); picture != nil {
		if shown.Input = picture.String(); len(shown.Call) > lineWidth {
			shown.Call = callOnNamedGrid(e.Signature, style, run.Args)
		}
	}
	if run.Whole {
		shown.Call = style.Source(e.Signature, run.Args)
	}
	shown.Call = text.Line(shown.Call)
	shown.Got, shown.Want = showAnswer(e, style, run.Args, run.Got, run.Want, run.Cell), showAnswer(e, style, run.Args, run.Want, run.Got, nil)
	// Three grids would fill a screen. A path is drawn on its maze, and a
	// checker's reason says more of a board than another right one does.
	switch gotDrawn, wantDrawn := strings.Contains(shown.Got, "\n"), strings.Contains(shown.Want, "\n"); {
	case e.View == course.PathView && (gotDrawn || wantDrawn):
		shown.Input = ""
	case e.View == course.GridView && e.Compare == course.Checker && gotDrawn:
		shown.Want = ""
	}
	return shown
}

// callOnNamedGrid writes a call with the parameter's name in place of its first argument.
func callOnNamedGrid(signature *value.Signature, style value.Style, args []any) string {
	parts := []string{style.Name(signature.Params[0].Name)}
	args = value.Given(args, signature.Params)
	for i := 1; i < len(args); i++ {
		parts = append(parts, style.Format(args[i], signature.Params[i].Type, lineWidth))
	}
	return style.Function(signature) + "(" + strings.Join(parts, ", ") + ")"
}

// showAnswer writes an answer out or draws it, given the one that it is held against.
func showAnswer(e *course.Exercise, style value.Style, args []any, answer, other *course.Value, marked []int64) string {
	if answer == nil {
		return ""
	}
	written := text.Safe(style.Format(answer.Value, e.Signature.Output(), value.Width))
	drawn := drawAnswer(e, args, answer.Value, cmp.Or(other, &course.Value{}).Value, marked)
	if drawn != "" && e.View == course.PathView && marked != nil {
		return drawn + "\n" + written // a drawing cannot show a step off the maze, or one made twice
	}
	return cmp.Or(drawn, written)
}
