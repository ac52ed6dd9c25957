package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/etude/grader"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// feedback is the student's own file. It is made of the report, without what
// is hidden, and of notes on the student's own hand-in.
func (r record) feedback(run *Run) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n\n", run.Course, cmp.Or(r.Name, r.ID))
	out.WriteString(r.adjustedFeedback(run))
	notes, results := slices.Clone(r.Refusals), r.results()
	for i, w := range r.Works {
		if w.isOutdated() && !run.Practice { // as when stored shards are merged
			results[i] = withoutCounts(w.Result)
		}
		if w.Earlier != nil {
			notes = append(notes, fmt.Sprintf("%s: your earlier score of %s stands for now", w.Result.ID, *w.Earlier))
		} else if w.Note != "" && w.Note != w.Result.Message {
			notes = append(notes, w.Result.ID+": "+w.Note)
		}
	}
	if len(notes) > 0 {
		out.WriteString("Note: " + strings.Join(notes, "\nNote: ") + "\n\n")
	}
	out.WriteString(report.Painter{}.Report(grader.NewReport(run.Practice, results...).Redacted()))
	// The last line is the one that a student takes for the grade.
	if row := r.row(""); formatScore(row.Total()) != formatScore(row.OwnTotal()) {
		fmt.Fprintf(&out, "With your teacher's changes: %s/%s\n", formatScore(row.Total()), run.Max)
	}
	return report.Inert(out.String())
}

// withoutCounts drops the words that an outdated result has about slow cases.
func withoutCounts(r grader.Result) grader.Result {
	r.Cases = slices.Clone(r.Cases)
	for i, c := range r.Cases {
		if c.Verdict == grader.Slow && c.Detail == nil {
			r.Cases[i].Message, r.Advice = "it is too slow", nil
		}
	}
	return r
}

// feedbackNames gives each student a file name that every system accepts, and
// that is distinct also where letter case is not.
func feedbackNames(handins []handin.Handin) []string {
	names, uses := make([]string, len(handins)), map[string]int{}
	for i, h := range handins {
		names[i] = strings.Map(func(r rune) rune {
			if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune(" .-_@", r) {
				return r
			}
			return '_'
		}, strings.TrimLeft(text.Clip(h.ID, 120), ".-@ "))
		uses[strings.ToLower(names[i])]++
	}
	for i, name := range names {
		if uses[strings.ToLower(name)] > 1 || name == "" {
			names[i] += "+" + cache.Key(handins[i].ID)[:10]
		}
		names[i] += ".txt"
	}
	return names
}
