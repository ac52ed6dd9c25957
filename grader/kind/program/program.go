// Package program is the kind "program": a solution reads standard input, and
// prints its answer.
package program

import (
	"errors"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Kind describes it.
var Kind = &course.Kind{
	Name:         "program",
	Comparisons:  []course.Comparison{course.Tokens, course.Lines, course.Floats, course.Checker, course.ByValidator},
	Signature:    course.FixedSignature("Run(input string) string"),
	Arguments:    arguments,
	GroupKeys:    []string{"sizes", "case", "files"},
	DefaultGroup: &course.WrittenGroup{Name: "tests", Points: new(10 * course.Point), Files: []string{"*.in"}},
	FileCases:    inputFiles,
	Mode:         lang.RunMain,
	AnyLanguage:  true,
	Compare:      compare,
	Canonical:    func(_ *course.Exercise, answer any) any { return strings.Fields(answer.(string)) },
	ShowInput:    showInput,
	Show:         show,
	ShowAnswer:   func(answer any) string { return strings.TrimSuffix(answer.(string), "\n") },
	ReadTyped:    readTyped,
	WriteTyped:   writeTyped,
	Authoring:    authoring,
}

func arguments(w course.WrittenCase) (map[string]any, error) {
	if w.Input == nil || w.Args != nil {
		return nil, errors.New(`a program takes input = "...", not args`)
	}
	return map[string]any{"input": *w.Input}, nil
}

// compare also says whether the right output is there behind other text.
func compare(e *course.Exercise, _ value.Style, got, want any) course.Difference {
	comparer := value.Comparer{Tolerance: e.Tolerance}
	rules, _ := value.ParseOutputRules(e.Validator.Flags) // they were checked on loading
	differ := map[course.Comparison]func(got, want string) string{
		course.Tokens: comparer.Tokens, course.Lines: comparer.Lines, course.Floats: comparer.Floats, course.ByValidator: rules.Compare,
	}[e.Compare]
	reason := differ(got.(string), want.(string))
	if reason == "" {
		return course.Difference{}
	}
	words, wanted := strings.Fields(got.(string)), strings.Fields(want.(string))
	if extra := len(words) - len(wanted); extra > 0 && len(wanted) > 0 && differ(strings.Join(words[extra:], " "), strings.Join(wanted, " ")) == "" {
		reason += "\nit ends with the right answer; print debug text and prompts to standard error, which is not compared"
	}
	return course.Difference{Reason: reason}
}

func showInput(_ *course.Exercise, style value.Style, args []any, width int) string {
	return "the input " + style.Format(args[0], value.Text, width)
}

func show(_ *course.Exercise, _ value.Style, run course.Run) course.Shown {
	output := func(answer *course.Value) string {
		if answer == nil {
			return ""
		}
		return text.Excerpt(answer.Value.(string))
	}
	shown := course.Shown{Input: text.Excerpt(run.Args[0].(string)), Got: output(run.Got), Want: output(run.Want)}
	if run.Whole {
		shown.Input = text.Safe(strings.TrimRight(run.Args[0].(string), "\n"))
	}
	return shown
}
