package report

import (
	"github.com/fatih/color"

	"example.com/etude/grader"
)

// A Painter writes results as text, in colour or not.
type Painter struct {
	Colour bool
	Width  int // at which its lines will be broken, if they will
}

// Stdout returns the painter for standard output.
func Stdout() Painter { return Painter{Colour: !color.NoColor} }

// Paint gives a text the attributes, if there is colour.
func (p Painter) Paint(s string, attributes ...color.Attribute) string {
	if !p.Colour || s == "" || len(attributes) == 0 {
		return s
	}
	brush := color.New(attributes...)
	brush.EnableColor()
	return brush.Sprint(s)
}

// Verdict paints a text in the colour of a verdict.
func (p Painter) Verdict(verdict grader.Verdict, s string) string {
	switch verdict {
	case grader.Pass:
		return p.Paint(s, color.FgGreen, color.Bold)
	case grader.Todo, grader.Missing, grader.Skipped:
		return p.Paint(s, color.Faint)
	case grader.Slow:
		return p.Paint(s, color.FgYellow, color.Bold)
	}
	return p.Paint(s, color.FgRed, color.Bold)
}
