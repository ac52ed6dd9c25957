package cases

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// compareArguments holds the arguments after a call against those that the reference has left.
func (j *Judge) compareArguments(call course.Call, got course.Answer) course.Difference {
	style, f := j.language.Style, j.exercise.Declared.Functions[call.Function]
	for i, encoded := range call.Want.Args {
		if i < len(got.Args) && bytes.Equal(got.Args[i], encoded) {
			continue
		}
		name, t := style.Parameter(f, i), f.Params[i].Type
		var left any
		err := errNoArgument
		if i < len(got.Args) {
			left, err = value.Decode(got.Args[i], t)
		}
		if err != nil {
			return course.Difference{Reason: fmt.Sprintf("the call puts a value of the wrong type into %s", name)}
		}
		want, _ := value.Decode(encoded, t) // it was checked when it was made
		reason := value.Comparer{Style: style, Tolerance: j.exercise.Tolerance}.Named(name, left, want, t)
		if reason == "" {
			continue
		}
		switch given := value.Encode(j.exercise.Args(call)[i], t); {
		case bytes.Equal(given, encoded):
			reason = "it must not change " + name + ", but afterwards " + reason
		case bytes.Equal(given, value.Encode(left, t)):
			reason = "it must change " + name + " in place, but leaves it as it was"
		default:
			reason = "afterwards " + reason
		}
		show := func(v any) string { return text.Safe(name + " = " + style.Format(v, t, value.Width)) }
		return course.Difference{Reason: reason, Got: show(left), Want: show(want)}
	}
	return course.Difference{}
}

var errNoArgument = errors.New("an argument was not sent")

// comparePrinted holds what a call has printed against what the reference has.
func comparePrinted(got, want string) course.Difference {
	if got == want {
		return course.Difference{}
	}
	reason := value.Comparer{}.Lines(got, want)
	switch {
	case reason == "":
		return course.Difference{}
	case strings.TrimSpace(got) == "":
		reason = "it prints nothing, but should"
	case strings.TrimSpace(want) == "":
		reason = "it should print nothing"
	default:
		reason = "in what it prints, " + reason
	}
	show := func(printed string) string {
		if printed = text.Excerpt(printed); strings.TrimSpace(printed) == "" {
			return "nothing printed"
		}
		return printed
	}
	return course.Difference{Reason: reason, Got: show(got), Want: show(want)}
}
