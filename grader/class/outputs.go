package class

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
)

// publish writes the outputs from the records. The run itself is written last,
// so a regrade that is killed still knows which scores it moved.
func (f *Folder) publish(run *Run) (*Outcome, error) {
	outcome := &Outcome{Run: run, Dir: f.Dir}
	outcome.compare(f.last)
	type output struct {
		name string
		fill func(io.Writer) error
	}
	outputs := []output{{GradesFile, run.writeGrades}}
	if f.stale || !reflect.DeepEqual(run, f.last) || !f.has(ResultsFile) || !f.has(PageFile) {
		outputs = append(outputs,
			output{ResultsFile, func(w io.Writer) error { return f.writeResults(w, run) }},
			output{PageFile, func(w io.Writer) error { return f.writePage(w, run) }})
	}
	if len(outcome.Moves) > 0 {
		outputs = append(outputs, output{ChangesFile, outcome.writeChanges})
	}
	if f.Gradebook != nil {
		outcome.Account, outcome.Column = f.Gradebook.Fill(run.grades()), f.Gradebook.Column()
		outputs = append(outputs, output{GradebookFile, f.Gradebook.Write})
	}
	var writing errgroup.Group
	for _, o := range outputs {
		writing.Go(func() error { return f.write(o.name, o.fill) })
	}
	if err := cmp.Or(writing.Wait(), f.removeOutdated(outcome)); err != nil {
		return outcome, err
	}
	if err := f.store(runFile, func(w io.Writer) error { return json.NewEncoder(w).Encode(run) }); err != nil {
		return outcome, err
	}
	var err error
	outcome.Backups, err = f.ledger.finish()
	return outcome, err
}

// removeOutdated removes what this run has not replaced and nobody should pass on:
// a gradebook with other grades, and feedback with the counts of hidden cases.
func (f *Folder) removeOutdated(o *Outcome) error {
	var names []string
	if o.SheetRemoved = f.Gradebook == nil && f.has(GradebookFile) && (f.last == nil || !slices.Equal(f.last.grades(), o.grades())); o.SheetRemoved {
		names = append(names, GradebookFile)
	}
	for _, gone := range o.Gone {
		r, _ := f.load(gone.ID)
		taken := func(row Row) bool { return strings.EqualFold(row.Feedback, gone.Feedback) }
		if slices.ContainsFunc(r.Works, work.isOutdated) && !slices.ContainsFunc(o.Rows, taken) {
			names = append(names, FeedbackDir+"/"+gone.Feedback)
		}
	}
	for _, name := range names {
		if err := f.remove(name); err != nil {
			return err
		}
	}
	return nil
}

// record returns the stored results behind a row of a finished run.
func (f *Folder) record(run *Run, row Row) (r record, err error) {
	if _, err = f.read(recordFile(row.ID), &r); err == nil && len(r.Works) != len(run.Exercises) {
		err = fmt.Errorf("%s has other exercises for %s; grade it again", f.Dir, row.ID)
	}
	return r, err
}

func (run *Run) writeGrades(w io.Writer) error {
	table := csv.NewWriter(w)
	header := []string{"student", "total", "max", "status", "name", "number", "email", "late", "failures", "notes"}
	anyAdjusted := slices.ContainsFunc(run.Rows, func(row Row) bool { return len(row.Adjustments) > 0 })
	if anyAdjusted { // last, so that the other columns stay where they are
		header = append(header, "unadjusted", "adjustments")
	}
	var exercises []string
	for _, e := range run.Exercises {
		if slices.Contains(header, e.ID) {
			e.ID += " (exercise)"
		}
		exercises = append(exercises, e.ID)
	}
	_ = table.Write(slices.Insert(header, 1, exercises...)) // Error tells of it
	for _, row := range run.Rows {
		cells := []string{asText(row.ID)}
		for _, score := range row.Scores {
			cells = append(cells, formatScore(score))
		}
		cells = append(cells, formatScore(row.Total()), run.Max.String(), string(row.Status))
		late := ""
		if row.Late {
			late = "late"
		}
		for _, cell := range []string{row.Name, row.Number, row.Email, late, strings.Join(row.Failures, "; "), strings.Join(row.Notes, "; ")} {
			cells = append(cells, asText(cell))
		}
		if anyAdjusted {
			cells = append(cells, formatScore(row.OwnTotal()), asText(row.describeAdjustments()))
		}
		_ = table.Write(cells)
	}
	table.Flush()
	return table.Error()
}

func formatScore(score *course.Points) string {
	if score == nil {
		return string(grader.Error)
	}
	return score.String()
}

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 || strings.HasPrefix(cell, "\t") {
		return "'" + cell
	}
	return cell
}

// writeResults writes one JSON document, with a line for each student.
func (f *Folder) writeResults(w io.Writer, run *Run) error {
	head, err := json.Marshal(struct {
		Format int `json:"format"`
		Terms
		Shard Shard `json:"shard"`
	}{Format, run.Terms, run.Shard})
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%s,\"students\":[\n", head[:len(head)-1])
	lines := json.NewEncoder(w)
	for i, row := range run.Rows {
		r, err := f.record(run, row)
		if i > 0 {
			fmt.Fprint(w, ",")
		}
		if err := cmp.Or(err, lines.Encode(struct {
			handin.Student
			Status      Status           `json:"status"`
			Score       *course.Points   `json:"score"`
			Max         course.Points    `json:"max"`
			Scores      []*course.Points `json:"scores"`
			Own         []*course.Points `json:"own,omitempty"`
			Adjustments []Adjustment     `json:"adjustments,omitempty"`
			Notes       []string         `json:"notes,omitempty"`
			Feedback    string           `json:"feedback"`
			Exercises   []grader.Result  `json:"exercises"`
		}{row.Student, row.Status, row.Total(), run.Max, row.Scores, row.Own, row.Adjustments, row.Notes, FeedbackDir + "/" + row.Feedback, r.results()})); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintln(w, "]}")
	return err
}
