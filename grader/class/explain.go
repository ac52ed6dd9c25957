package class

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/report"
)

// A Dispute is one student's stored work, to be run again for staff.
type Dispute struct {
	Terms
	Secret string // the folder that no solution may read

	record  record
	indexes []int // of the exercises to explain
}

// OpenDispute finds a student in an output folder. With no exercise named, all are explained.
func OpenDispute(dir, student string, exercises ...string) (*Dispute, error) {
	f, run, err := openFinished(dir)
	if err != nil {
		return nil, err
	}
	id, err := newRoster(run.students()).find(strings.TrimSpace(student))
	if err != nil {
		return nil, err
	}
	if len(exercises) == 0 {
		exercises = run.ids()
	}
	d := &Dispute{Terms: run.Terms, Secret: f.Secret(), indexes: make([]int, len(exercises))}
	for i, typed := range exercises {
		if d.indexes[i], err = run.find(typed); err != nil {
			return nil, err
		}
	}
	d.record, err = f.record(run, run.Rows[slices.IndexFunc(run.Rows, func(row Row) bool { return row.ID == id })])
	return d, err
}

// Explain runs the code that was graded, and lays out each case that fails. The grader
// must have the dispute's seed, and reveal hidden cases. No stored result changes.
func (d *Dispute) Explain(ctx context.Context, g *grader.Grader) (string, error) {
	var out strings.Builder
	row := d.record.row("")
	fmt.Fprintf(&out, "%s: %s/%s in %s, with seed %d\n", row.ID, formatScore(row.Total()), d.Max, cmp.Or(d.Title, d.Assignment, d.Course), d.Seed)
	if len(row.Adjustments) > 0 {
		fmt.Fprintf(&out, "Adjusted from %s: %s\n", formatScore(row.OwnTotal()), row.describeAdjustments())
	}
	for _, refusal := range d.record.Refusals {
		out.WriteString("Note: " + refusal + "\n")
	}
	out.WriteString("For staff only: this shows hidden cases.\n")
	for _, i := range d.indexes {
		w := d.record.Works[i]
		explained, err := w.explain(ctx, g, d.Exercises[i])
		if err != nil {
			return "", err
		}
		out.WriteString("\n" + report.Painter{}.Headline(w.Result) + "\n" + explained)
	}
	return report.Inert(out.String()), nil
}

func (w work) explain(ctx context.Context, g *grader.Grader, graded Exercise) (string, error) {
	var out strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&out, "  "+format+"\n", args...) }
	if w.Note != "" && w.Note != w.Result.Message {
		say("Note: %s", w.Note)
	}
	if !g.Course.Has(graded.ID) {
		return "", fmt.Errorf("the course %q has no exercise %s; name the one that was graded with --course SRC", g.Course.Title, graded.ID)
	}
	e, err := g.Course.Exercise(graded.ID)
	if err != nil {
		return "", err
	}
	changed := e.Digest != graded.Digest
	if changed {
		say("The course has changed since: %s is not as it was graded, and is run as it is now.", e.ID)
		say("Grade again to apply the change, or name the earlier version with --course SRC.")
	}
	result := w.Result
	if w.Source != "" && (changed || result.Verdict != grader.Pass) {
		if !slices.Contains(e.Languages, result.Language) || len(e.StubFiles(result.Language)) != len(w.texts()) {
			return "", fmt.Errorf("%s now takes other files than those graded; name the earlier version of the course with --course SRC", e.ID)
		}
		if w.wasRun() {
			again, err := g.Grade(ctx, w.submission(e))
			if err != nil {
				return "", err
			}
			result = again.Exercises[0]
		}
	}
	if result.Score != w.Result.Score || result.Max != w.Result.Max || result.Verdict != w.Result.Verdict {
		say("Run again, it gets %s with %s/%s. The grade stands until the class is graded again.", result.Verdict, result.Score, result.Max)
	}
	return out.String() + report.Painter{}.Failures(result), nil
}

// wasRun reports whether all of the files could be read, so that they are what was graded.
func (w work) wasRun() bool { return w.Key != "" || w.Result.Verdict == grader.Error }

// submission returns the files that were graded.
func (w work) submission(e *course.Exercise) grader.Submission {
	s, texts := grader.Submission{Exercise: e, Language: w.Result.Language}, w.texts()
	for i, file := range w.files() {
		s.Files = append(s.Files, course.File{Path: file.File, Language: s.Language, Text: texts[i], Cells: file.Cells})
	}
	return s
}
