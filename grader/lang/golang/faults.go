package golang

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

var compilerMessage = text.Pattern(`(?m)^(?:\./)?([^\s:]+\.go):(\d+)(?::(\d+))?(?:\[[^\]\n]*\])?: (.*(?:\n\t.*)*)`)

// compileFaults picks the student's own errors out of the compiler's output.
// An error in generated code means that something is not declared as asked.
func (s *solution) compileFaults(output string) (faults []lang.Fault) {
	var foreign []string
	var shown []lang.Fault // in tests that the student can read
	// Where the message points at a second place, that has two positions too.
	output = regexp.MustCompile(`\[[^\]\s]+\.go:\d+(:\d+)?\]`).ReplaceAllString(output, "")
	for _, message := range compilerMessage().FindAllStringSubmatch(output, -1) {
		if message[1] != s.Name || s.Hidden { // the build without hidden tests tells of the solution's own errors
			foreign = append(foreign, message[4])
			if isTestFile(message[1]) && !s.Hidden {
				shown = append(shown, lang.Fault{Kind: lang.Unbuilt, Text: fmt.Sprintf("it does not fit %s, line %s: %s", message[1], message[2], s.unprefixed(message[4]))})
			}
			continue
		}
		line, _ := strconv.Atoi(message[2])
		column, _ := strconv.Atoi(message[3])
		faults = append(faults, lang.Fault{Kind: lang.Unbuilt, Text: s.unprefixed(message[4]), Lines: []int{line}, Column: column})
	}
	switch {
	case len(faults) > 0: // the compiler sorts them only where there is no line directive
		slices.SortStableFunc(faults, func(a, b lang.Fault) int { return cmp.Or(a.Lines[0]-b.Lines[0], a.Column-b.Column) })
		return faults
	case strings.Contains(output, "too much data") || strings.Contains(output, "too large") || strings.Contains(output, "too big"):
		return lang.TooBig().Faults
	case len(shown) > 0:
		return shown[:1] // the others are mostly the same
	case len(foreign) > 0 && s.Kind == course.Tests:
		return lang.Refuse(0, "%s", misfit(foreign)).Faults
	case len(foreign) > 0:
		return lang.Refuse(s.line(s.declaration(s.entry()).Pos()), "%s", s.wanted()).Faults
	}
	return nil
}

// unprefixed turns the name of a stand-in back into the standard one.
func (s *solution) unprefixed(message string) string {
	return strings.ReplaceAll(message, s.prefix, "")
}

var (
	crashStart  = text.Pattern(`(?s)^(.*?)(runtime: goroutine stack exceeds|runtime: out of memory|panic: |fatal error: |SIG[A-Z]+: )`)
	crashCause  = text.Pattern(`(?m)(?:panic|fatal error): .*`)
	outOfMemory = text.Pattern(`fatal error: .*(out of memory|cannot allocate memory)|runtime: failed to create new OS thread`)
)

const maxFrames = 4

// Explain reads the report that Go's runtime prints when a program dies.
func (l *Language) Explain(printed, status, file string) (*lang.Fault, string) {
	stacks := strings.Index(printed, "\ngoroutine ")
	if stacks < 0 {
		// With globals too large to map, the runtime dies early or never starts.
		if outOfMemory().MatchString(printed) || printed == "" && strings.Contains(status, "segmentation fault") {
			return &lang.Fault{Kind: lang.Memory}, ""
		}
		return nil, printed
	}
	// The report begins in the last few lines before the stacks.
	from := max(0, strings.LastIndex(printed[:stacks], "panic: "), strings.LastIndex(printed[:stacks], "fatal error: "))
	from = max(0, from-300)
	start := crashStart().FindStringSubmatch(printed[from:])
	if start == nil {
		return nil, printed
	}
	from += len(start[1])
	report := regexp.MustCompile(basePrefix+`\d+`).ReplaceAllString(printed[from:], "") // as on the functions of merged solutions
	fault := &lang.Fault{Kind: lang.Crash, Text: strings.TrimSuffix(crashCause().FindString(report), " [recovered, repanicked]")}
	switch {
	case outOfMemory().MatchString(report):
		fault.Kind = lang.Memory
	case strings.HasPrefix(fault.Text, "panic: not implemented"):
		fault.Kind = lang.Todo
	case fault.Text == "fatal error: stack overflow":
		fault.Text = "stack overflow: the calls never reach a base case"
	case strings.Contains(fault.Text, "deadlock!"):
		fault.Text = "deadlock: every goroutine is waiting"
	}
	for _, frame := range regexp.MustCompile(`\n\t(?:\./)?(?:\d+-)?`+regexp.QuoteMeta(file)+`:(\d+)`).FindAllStringSubmatch(report, 100) {
		if line, _ := strconv.Atoi(frame[1]); len(fault.Lines) < maxFrames && !slices.Contains(fault.Lines, line) {
			fault.Lines = append(fault.Lines, line)
		}
	}
	return fault, printed[:from]
}
