package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// Report returns every result, and the total.
func (p Painter) Report(report grader.Report) string {
	var out strings.Builder
	for i, result := range report.Exercises {
		body := p.Body(result)
		// Among many, one line is enough for what needs no work or has had none.
		if len(report.Exercises) > 1 && body != "" && (result.Verdict == grader.Pass || len(result.Cases)+len(result.Faults) == 0 && result.Verdict == grader.Todo) {
			choices := lists.Filter(result.Advice, func(a grader.Advice) bool { return a.Kind == grader.FileChoice })
			body = p.Body(grader.Result{Advice: choices})
		}
		if body != "" && i < len(report.Exercises)-1 {
			body += "\n"
		}
		out.WriteString(p.Headline(result) + "\n" + text.Indent(body, "  "))
	}
	if len(report.Exercises) != 1 {
		out.WriteString("\n" + total(report) + "\n")
	}
	out.WriteString(Notes(report))
	return out.String()
}

// Notes returns the lines that qualify a report's score, if any.
func Notes(report grader.Report) (notes string) {
	if report.Practice {
		notes += "This is a practice score. Your grade comes from other cases.\n"
	}
	if len(report.LeftOut) > 0 {
		notes += "Left out: " + strings.Join(report.LeftOut, ", ") + ". Their tests share a process with the solution; --allow-tests grades them too.\n"
	}
	return notes
}

// Headline returns one line with the id, the verdict and the points.
func (p Painter) Headline(r grader.Result) string {
	return fmt.Sprintf("%s %s  %s", p.Verdict(r.Verdict, fmt.Sprintf("%-7s", r.Verdict)), p.Paint(r.ID, color.Bold), points(r))
}

// Body returns the points of each group, why the solution failed, and the advice.
func (p Painter) Body(r grader.Result) string {
	var parts []string
	for _, fault := range r.Faults {
		parts = append(parts, p.place(r.File, fault.Place, fault.Text))
	}
	if len(r.Cases) > 0 {
		parts = append(parts, p.groups(r), p.shownCases(r), p.otherTests(r))
	} else if len(r.Faults) == 0 {
		parts = append(parts, r.Message+"\n")
	}
	for _, advice := range joinRepeats(r.Advice) {
		parts = append(parts, p.advice(r.File, advice))
	}
	return paragraphs(parts)
}

// Urgent is Body for a screen, of which only the top may be in view. What to do next comes
// first: the faults, the advice that is short, a failed example with its variables. The points come last.
func (p Painter) Urgent(r grader.Result) string {
	if len(r.Cases) == 0 {
		return p.Body(r)
	}
	var short, long []string
	shown := []string{p.shownCases(r), p.otherTests(r)}
	for _, advice := range joinRepeats(r.Advice) {
		switch d := cmp.Or(advice.Detail, &grader.Detail{}); {
		case advice.Chart != "" || d.Call+d.Input != "":
			long = append(long, p.advice(r.File, advice))
		case d.Variables != "": // they mean little until one has read of the crash
			shown = append(shown, p.advice(r.File, advice))
		default:
			short = append(short, p.advice(r.File, advice))
		}
	}
	if first := r.FirstFailure(); first != nil && (first.Detail == nil || first.Verdict == grader.Slow) { // there, the advice says more
		shown, long = long, shown
	}
	return paragraphs(slices.Concat([]string{p.Body(grader.Result{File: r.File, Faults: r.Faults})}, short, shown, long, []string{p.groups(r)}))
}

// joinRepeats makes one finding of repeated calls that have no line of their own and the line that makes them.
func joinRepeats(all []grader.Advice) []grader.Advice {
	i := slices.IndexFunc(all, func(a grader.Advice) bool { return a.Kind == grader.RepeatedCalls && a.Detail == nil })
	if i < 0 || i+1 == len(all) || all[i+1].Kind != grader.CostlyLine {
		return all
	}
	joined := all[i+1]
	joined.Text += " " + all[i].Text
	return slices.Concat(all[:i], []grader.Advice{joined}, joinRepeats(all[i+2:]))
}

func paragraphs(parts []string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }), "\n")
}

func (p Painter) groups(r grader.Result) string {
	var out strings.Builder
	width := 0
	for _, group := range r.Groups {
		width = max(width, len([]rune(group.Name)))
	}
	showsTodo := slices.ContainsFunc(r.Cases, func(c grader.CaseResult) bool { return c.Verdict == grader.Todo && c.Detail != nil })
	for _, group := range r.Groups {
		mark, share := "✗", ""
		switch {
		case group.Verdict == grader.Pass:
			mark = "✓"
		case group.Verdict == grader.Rule:
			share = "  (a rule is broken)"
		case group.Verdict == grader.Todo && group.Passed == 0:
			mark, share = "·", "  (still to do)"
		case group.Passed < group.Cases:
			share = fmt.Sprintf("  (%s of %s passed)", text.Number(group.Passed), text.Count(group.Cases, "case"))
		}
		fmt.Fprintf(&out, "%s %-*s  %s/%s%s\n", p.Verdict(group.Verdict, mark), width, group.Name, group.Score, group.Max, share)
		failed := lists.Filter(r.Cases, func(c grader.CaseResult) bool {
			return c.Group == group.Name && c.Failed() && (c.Verdict != grader.Todo || !showsTodo)
		})
		const listed = 3
		for _, c := range lists.First(failed, listed) {
			message, _, _ := strings.Cut(c.Message, "\n")
			fmt.Fprintf(&out, "    %s: %s\n", c.Name, message)
		}
		if len(failed) > listed {
			fmt.Fprintf(&out, "    and %s\n", text.Count(len(failed)-listed, "more case"))
		}
	}
	return out.String()
}

// shownCases lays out the first failure that may be shown, or else the first case that
// printed. Each further function's failed example follows, since that may be all that costs its points.
func (p Painter) shownCases(r grader.Result) string {
	i := slices.IndexFunc(r.Cases, func(c grader.CaseResult) bool { return c.Detail != nil && c.Verdict != grader.Pass })
	if i < 0 {
		i = slices.IndexFunc(r.Cases, func(c grader.CaseResult) bool { return c.Detail != nil })
	}
	if i < 0 {
		return ""
	}
	shown, told := p.shownCase(r.File, r.Cases[i]), map[string]bool{r.Cases[i].Function: true}
	for _, c := range r.Cases[i+1:] {
		if c.Group == course.ExampleGroup && c.Failed() && c.Verdict != grader.Todo && c.Detail != nil && !told[c.Function] {
			shown, told[c.Function] = shown+"\n"+p.shownCase(r.File, c), true
		}
	}
	return shown
}

func (p Painter) shownCase(file string, c grader.CaseResult) string {
	name := c.Name
	if c.Group != course.ExampleGroup {
		name = c.Group + ", " + name
	}
	verdict := string(c.Verdict)
	if c.Verdict == grader.Todo {
		verdict = "still to do"
	}
	return name + ": " + p.Verdict(c.Verdict, verdict) + "\n" + text.Indent(p.Detail(file, c.Detail), "  ")
}

// otherTests lists the failed tests after the first, and counts those that were not run.
func (p Painter) otherTests(r grader.Result) string {
	var out strings.Builder
	failed := lists.Filter(r.Cases, func(c grader.CaseResult) bool { return c.Failed() && c.Detail != nil && c.Detail.IsTest })
	if len(failed) > 1 {
		fmt.Fprintf(&out, "%s failed:\n", text.Count(len(failed)-1, "more test"))
		for _, c := range failed[1:] {
			message, _, _ := strings.Cut(c.Message, "\n")
			fmt.Fprintf(&out, "  %s %s: %s\n", p.Verdict(c.Verdict, "✗"), c.Name, message)
		}
	}
	if r.TestsNotRun > 0 {
		fmt.Fprintf(&out, "Not run, since an earlier one of the group met a limit: %s.\n", text.Count(r.TestsNotRun, "test"))
	}
	return out.String()
}

// Detail lays out what happened on one input.
func (p Painter) Detail(file string, d *grader.Detail) string {
	var out strings.Builder
	field := func(label, content string) { out.WriteString(p.Field(label, content)) }
	field("after", d.After)
	field("call", d.Call)
	field("input", d.Input)
	field("got", d.Got)
	field("want", d.Want)
	field("why", d.Reason)
	for i, place := range d.Places {
		if i > 0 {
			out.WriteString(p.place(file, place, "called from here"))
		} else if out.WriteString(p.place(file, place, d.Note)); d.Variables != "" {
			out.WriteString(text.Indent(d.Variables+"\n", "      "))
		}
	}
	field("printed", d.Printed)
	return out.String()
}

// Field lays out one part of a detail, unless it is empty.
func (p Painter) Field(label, content string) string {
	const margin = 10 // the label, in a detail that is indented
	if strings.Contains(content, "\n") || p.Width > 0 && margin+len([]rune(content)) > p.Width {
		return p.Paint(label, color.Faint) + "\n" + text.Indent(content+"\n", "  ")
	} else if content != "" {
		return p.Paint(fmt.Sprintf("%-7s", label), color.Faint) + " " + content + "\n"
	}
	return ""
}

// place quotes a line of the student's file, with a caret under the column.
func (p Painter) place(file string, at grader.Place, message string) string {
	if at.Line == 0 {
		return message + "\n"
	}
	where := at.In(file)
	source := strings.TrimLeft(at.Source, " \t")
	caret := ""
	if before := at.Column - 1 - (len(at.Source) - len(source)); at.Column > 0 && before >= 0 && before <= len(source) {
		where += fmt.Sprint(":", at.Column)
		caret = "    " + strings.Repeat(" ", len([]rune(source[:before]))) + p.Paint("^", color.FgRed, color.Bold) + "\n"
	}
	return strings.TrimSuffix(p.Paint(where, color.Bold)+": "+message, ": ") + "\n    " + strings.ReplaceAll(source, "\t", " ") + "\n" + caret
}

func (p Painter) advice(file string, advice grader.Advice) string {
	below := ""
	if advice.Chart != "" {
		below = strings.TrimRight(advice.Chart, "\n") + "\n"
	}
	if advice.Detail != nil {
		below += p.Detail(file, advice.Detail)
	}
	return p.Paint("→ ", color.FgCyan, color.Bold) + advice.Text + "\n" + text.Indent(below, "  ")
}
