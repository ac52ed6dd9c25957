package class

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"example.com/etude/grader"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// feedback is the student's own file. It is made of the report, which holds
// nothing hidden, and of notes on the student's own hand-in.
func (r record) feedback(run *Run) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n\n", run.Course, cmp.Or(r.Name, r.ID))
	notes := r.Refusals
	for _, w := range r.Works {
		if w.Earlier != nil {
			notes = append(notes[:len(notes):len(notes)], fmt.Sprintf("%s: your earlier score of %d stands for now", w.Result.ID, *w.Earlier))
		} else if w.Note != "" && w.Note != w.Result.Message {
			notes = append(notes[:len(notes):len(notes)], w.Result.ID+": "+w.Note)
		}
	}
	if len(notes) > 0 {
		out.WriteString("Note: " + strings.Join(notes, "\nNote: ") + "\n\n")
	}
	return out.String() + report.Painter{}.Report(grader.NewReport(run.Practice, r.results()...))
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
