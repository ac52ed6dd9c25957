package course

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// This file holds what an exercise needs to have several functions, or a class.

// MaxCalls bounds the calls of one case.
const MaxCalls = 1_000_000

// IsObject reports whether each case makes one object and calls its methods.
func (e *Exercise) IsObject() bool { return e.Declared.Class != "" }

// HasSeveralFunctions reports whether it asks for functions that stand or fall apart.
func (e *Exercise) HasSeveralFunctions() bool { return !e.IsObject() && len(e.Declared.Functions) > 1 }

// Subjects returns the functions that are generated for and advised on apart.
func (e *Exercise) Subjects() []*value.Signature { return e.Declared.Subjects() }

// Of returns the exercise as it is for one call: its Signature is that call's function,
// and its Compare the one that applies to that.
func (e *Exercise) Of(call Call) *Exercise {
	if len(e.Declared.Functions) == 1 {
		return e
	}
	whole := cmp.Or(e.whole, e)
	one := *whole
	one.whole, one.Signature = whole, e.Declared.Functions[call.Function]
	if one.Compare == Unordered && one.Signature.Output().Kind != value.Slice || one.Compare == Checker && !e.checked[call.Function] {
		one.Compare = Exact
	}
	return &one
}

// findCheckers notes the functions that have a checker, where there are several.
func (e *Exercise) findCheckers() error {
	if len(e.Declared.Functions) == 1 || len(e.Checkers) == 0 {
		return nil
	}
	checkers := e.Declared.Checkers().Functions
	for i, file := range e.Checkers {
		language, checked := e.Course.Lang(file.Language), map[int]bool{}
		defined := language.Reading.Functions(file.Text)
		for n, checker := range checkers {
			if slices.Contains(defined, language.Style.Function(checker)) {
				checked[n] = true
			}
		}
		if len(checked) == 0 {
			return fmt.Errorf("%s: it checks none of the functions; name each checker after its own, as in %s",
				file.Path, language.Style.Function(checkers[len(checkers)-1]))
		} else if i > 0 && !maps.Equal(checked, e.checked) {
			return fmt.Errorf("%s: it must check the same functions as %s", file.Path, e.Checkers[0].Name())
		}
		e.checked = checked
	}
	return nil
}

// noFunction stands for the function of a case that must name its own.
const noFunction = -1

// defaultFunction returns the function that a case with args is for, where nothing names one.
func (e *Exercise) defaultFunction() int {
	if e.HasSeveralFunctions() {
		return noFunction
	}
	return 0
}

// groupFunction returns the function that a group's sizes, and its cases with args, are for.
func (e *Exercise) groupFunction(w WrittenGroup) (int, error) {
	switch {
	case w.Function == "" && len(w.Sizes) > 0 && e.HasSeveralFunctions():
		return 0, fmt.Errorf("sizes: say which function they are for, as in function = %q", e.Signature.Name)
	case w.Function == "":
		return e.defaultFunction(), nil
	case e.IsObject():
		return 0, errors.New("function: every case of a class is a list of calls on one object; remove it")
	case !e.Kind.HasFunctions():
		return 0, fmt.Errorf("function: an exercise of kind %q has none; remove it", e.Kind.Name)
	}
	i, err := e.Declared.Index(w.Function)
	if err != nil {
		err = fmt.Errorf("function: %w", err)
	}
	return i, err
}

// calledBy returns the functions that a group calls, where an exercise has several.
func (e *Exercise) calledBy(g Group) (names []string) {
	for i, f := range e.Declared.Functions {
		calls := func(c Case) bool {
			return slices.ContainsFunc(c.Calls, func(call Call) bool { return call.Function == i })
		}
		if e.HasSeveralFunctions() && (len(g.Sizes) > 0 && g.Function == i || slices.ContainsFunc(g.Cases, calls)) {
			names = append(names, f.Name)
		}
	}
	return names
}

// FunctionName returns the name of a call's function where there are several, and else "".
func (e *Exercise) FunctionName(call Call) string {
	if !e.HasSeveralFunctions() {
		return ""
	}
	return e.Declared.Functions[call.Function].Name
}

// CheckOrder says why a list of calls is no case. That of a class makes one object, first.
func (e *Exercise) CheckOrder(calls []Call) error {
	makes := func(call Call) bool { return call.Function == 0 }
	switch {
	case len(calls) == 0:
		return errors.New("there is no call")
	case len(calls) > MaxCalls:
		return fmt.Errorf("more than the limit of %s", text.Count(MaxCalls, "call"))
	case e.IsObject() && !makes(calls[0]):
		return fmt.Errorf("the first call must make the %s", e.Declared.Class)
	case e.IsObject() && slices.ContainsFunc(calls[1:], makes):
		return fmt.Errorf("call %d makes a second %s, and a case has one", 2+slices.IndexFunc(calls[1:], makes), e.Declared.Class)
	}
	return nil
}

// ShowCalls writes a list of calls on one line of about width bytes: its first, and
// as many of its last as fit.
func (e *Exercise) ShowCalls(calls []Call, style value.Style, width int) string {
	last := len(calls) - 1
	line := e.ShowInput(calls[last], style, width)
	for i := last - 1; i >= 0; i-- {
		if len(line) > width*2/3 && i > 1 {
			line, i = "… "+text.Count(i, "call")+"; "+line, 0
		}
		line = e.ShowInput(calls[i], style, width/3) + "; " + line
	}
	return line
}
