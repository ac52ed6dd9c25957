package mistake

import (
	"cmp"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// causeNames name the crashes of a language whose faults have no class.
var causeNames = map[lang.Cause]string{
	lang.OutOfRange: "Access out of range", lang.NilValue: "Use of a nil value", lang.DivisionByZero: "Division by zero",
	lang.StackOverflow: "Stack overflow", lang.MissingKey: "Missing key",
}

// crashName names what ended a trial, or is empty if it was answered or slow.
func crashName(t grader.Trial) string {
	switch o := t.Outcome; {
	case t.Verdict == grader.Memory:
		return "Runs out of memory"
	case t.Verdict == grader.Output && o.End == run.Huge:
		return "Returns far too much"
	case t.Verdict == grader.Output:
		return "Writes too much"
	case t.Verdict != grader.Crash && t.Verdict != grader.Build:
		return ""
	case o.End == run.Faulted:
		return cmp.Or(o.Faults[0].Name, causeNames[o.Cause()], generalize(o.Faults[0].Text))
	case o.End == run.Exited:
		return "Ends without an answer (" + o.Text + ")"
	}
	return "Starts too many threads or processes"
}

// crash describes the trials that end as the first does.
func (s subject) crash(first grader.Trial) finding {
	name := crashName(first)
	alike := lists.Filter(s.trials, func(t grader.Trial) bool { return crashName(t) == name })
	scope := s.scope(alike, lists.Filter(s.trials, func(t grader.Trial) bool { return t.Outcome.Answered() }))
	f := finding{title: name + " " + scope.words, example: smallest(alike)}
	if !scope.whole { // a crash skips the rest of its group, so the first says most
		f.apart = cache.Key(first.Case.Inputs(), first.Index)
	}
	if first.Outcome.End != run.Faulted || scope.narrow {
		return f
	}
	// A class such as TypeError stands for many mistakes, which its message tells apart.
	fault := first.Outcome.Faults[0]
	if message := strings.TrimPrefix(firstLine(fault.Text), name+": "); fault.Name != "" && fault.Cause == lang.Crash && message != name {
		f.title, f.exact = f.title+": "+generalize(message), f.title+": "+message
	} else if fault.Cause == lang.NilValue && fault.Name != "" {
		f.title += ", from a use of " + s.Lang().Style.Nothing
	}
	return f
}

// otherCrashes names the crashes that are not like a trial's own.
func (s subject) otherCrashes(own grader.Trial) (names []string) {
	for _, t := range s.trials {
		if name := crashName(t); name != "" && name != crashName(own) {
			names = append(names, name)
		}
	}
	return lists.SortedSet(names)
}

var (
	// A quoted name, a number, or a name that ends a message as in "undefined: total".
	ownWords = text.Pattern(`'[\pL_][\pL\pN_.]*'|"[\pL_][\pL\pN_./]*"|‘[\pL_][\pL\pN_]*’|-?\b\d+(\.\d+)?\b|: [\pL_][\pL\pN_.]*$`)
	// Python guesses at a name only where it finds one that is near.
	suggestion = text.Pattern(`\.? Did you .*`)
)

// generalize returns the first line of a toolchain's or a checker's message, without
// the names and numbers in which two solutions with one mistake differ.
func generalize(message string) string {
	return ownWords().ReplaceAllStringFunc(suggestion().ReplaceAllString(firstLine(message), ""), func(own string) string {
		if strings.HasPrefix(own, ":") {
			return ": …"
		}
		return "…"
	})
}

func firstLine(message string) string {
	line, _, _ := strings.Cut(message, "\n")
	return text.Clip(line, 200)
}
