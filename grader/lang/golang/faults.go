package golang

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// A message is what the compiler says of a place.
type message struct {
	lang.Place
	text string
}

var (
	messageLines = text.Pattern(`(?m)^(?:\./)?([^\s:][^\n:]*\.go):(\d+)(?::(\d+))?: (.*(?:\n\t.*)*)`)
	// After a line directive, the compiler adds the position in the rewritten text.
	rewrittenPosition = text.Pattern(`\[[^\[\]\n]+\.go:\d+(:\d+)?\]`)
)

func compilerMessages(output string) (messages []message) {
	for _, found := range messageLines().FindAllStringSubmatch(rewrittenPosition().ReplaceAllString(output, ""), -1) {
		messages = append(messages, message{lang.ParsePlace(found[1], found[2], found[3]), found[4]})
	}
	// The compiler sorts them only where there is no line directive.
	slices.SortStableFunc(messages, func(a, b message) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column) })
	return messages
}

// compileFaults picks the student's own errors out of the compiler's output.
// An error in generated code means that something is not declared as asked.
func (s *solution) compileFaults(output string) (faults []lang.Fault) {
	messages := compilerMessages(s.unprefixed(output))
	for _, m := range messages {
		// The build without hidden tests tells of the solution's own errors.
		if !s.Hidden && slices.ContainsFunc(s.files, func(f *sourceFile) bool { return f.Name == m.File }) {
			faults = append(faults, lang.Fault{Cause: lang.Unbuilt, Text: m.text, Places: []lang.Place{m.Place}, Certain: true})
		}
	}
	inTest := slices.IndexFunc(messages, func(m message) bool { return isTestFile(m.File) })
	switch {
	case len(faults) > 0:
		s.nameGradedFiles(faults)
		return faults
	case tooMuchData().MatchString(output):
		return lang.TooBig()
	case inTest >= 0 && !s.Hidden: // the others are mostly the same
		m := messages[inTest]
		faults = s.faultAt(token.NoPos, "it does not fit %s, line %d: %s", m.File, m.Line, m.text)
		faults[0].Test = lang.Place{File: m.File, Line: m.Line}
		return faults
	case s.Mode == lang.RunTests:
		return s.faultAt(token.NoPos, "%s", misfit(messages))
	case s.declaration(s.entry()) == nil:
		return s.faultAt(token.NoPos, "%s", s.wanted())
	}
	faults = s.faultAt(s.declaration(s.entry()).Pos(), "%s", s.wanted())
	faults[0].Certain = false // the compiler spoke of the glue, and not of that line
	return faults
}

// nameGradedFiles adds them to the first error about a function or a type that is not
// there, since the go command would have looked in the whole folder.
func (s *solution) nameGradedFiles(faults []lang.Fault) {
	var names []string
	source := ""
	for _, f := range s.Files {
		names, source = append(names, f.Name), source+f.Text
	}
	for i, fault := range faults {
		if name, ok := strings.CutPrefix(fault.Text, "undefined: "); ok && token.IsIdentifier(name) && (strings.Contains(source, name+"(") || strings.Contains(source, name+"{")) {
			faults[i].Text += "; of your files, etude grades only " + strings.Join(names, " and ")
			return
		}
	}
}

// unprefixed turns the name of a stand-in back into the standard one.
func (s *solution) unprefixed(message string) string {
	return strings.ReplaceAll(message, s.prefix, "")
}

var (
	crashStart  = text.Pattern(`(?s)^(.*?)(runtime: goroutine stack exceeds|runtime: out of memory|panic: |fatal error: |SIG[A-Z]+: )`)
	crashCause  = text.Pattern(`(?m)(?:panic|fatal error): .*`)
	outOfMemory = text.Pattern(`fatal error: .*(out of memory|cannot allocate memory)`)
)

const (
	noThread  = "runtime: failed to create new OS thread"
	maxFrames = 4
)

// Explain reads the report that Go's runtime prints when a program dies.
func (b *builder) Explain(printed, status string, source lang.Source) (*lang.Fault, string) {
	stacks := strings.Index(printed, "\ngoroutine ")
	if stacks < 0 {
		// With globals too large to map, the runtime dies early or never starts.
		if outOfMemory().MatchString(printed) || strings.Contains(printed, noThread) || printed == "" && strings.Contains(status, "segmentation fault") {
			return &lang.Fault{Cause: lang.OutOfMemory}, ""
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
	report := regexp.MustCompile(basePrefix+`\d+`).ReplaceAllString(printed[from:], "") // as on the names of merged solutions
	fault := &lang.Fault{Cause: lang.Crash, Text: strings.TrimSuffix(crashCause().FindString(report), " [recovered, repanicked]")}
	switch {
	case outOfMemory().MatchString(report) || strings.Contains(report, noThread):
		fault.Cause = lang.OutOfMemory
	case strings.HasPrefix(fault.Text, "panic: not implemented"):
		fault.Cause = lang.Unwritten
	case fault.Text == "fatal error: stack overflow":
		fault.Cause, fault.Text = lang.StackOverflow, "stack overflow: the calls never reach a base case"
	case strings.Contains(fault.Text, "deadlock!"):
		fault.Text = "deadlock: every goroutine is waiting"
	case strings.Contains(fault.Text, "out of range"):
		fault.Cause = lang.OutOfRange
	case strings.Contains(fault.Text, "nil "):
		fault.Cause = lang.NilValue
	case strings.Contains(fault.Text, "by zero"):
		fault.Cause = lang.DivisionByZero
	}
	var names []string
	for _, file := range source.Files {
		names = append(names, regexp.QuoteMeta(file.Name))
	}
	for _, frame := range regexp.MustCompile(`\n\t(?:\./)?(?:\d+-)??(`+strings.Join(names, "|")+`):(\d+)`).FindAllStringSubmatch(report, 100) {
		if at := lang.ParsePlace(frame[1], frame[2], ""); len(fault.Places) < maxFrames && !slices.Contains(fault.Places, at) {
			fault.Places = append(fault.Places, at)
		}
	}
	return fault, printed[:from]
}
