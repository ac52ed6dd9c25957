package class

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// An Adjustment is a line of AdjustmentsFile, as it was applied to a student.
type Adjustment struct {
	edit
	// Basis is etude's own score when the line was written, or nil if there was none.
	Basis  *course.Points `json:"basis"`
	Change string         `json:"change"`          // in words: "set to 8", "-10%"
	Moved  string         `json:"moved,omitempty"` // in words, if that score is now another
}

func (e edit) equal(other edit) bool {
	score, otherScore := formatScore(e.Score), formatScore(other.Score)
	e.Score, other.Score = nil, nil
	return e == other && score == otherScore
}

func (e edit) change() string {
	signed := func(p course.Points) string { return strings.Replace("+"+p.String(), "+-", "-", 1) }
	var parts []string
	if e.Score != nil {
		parts = append(parts, "set to "+e.Score.String())
	}
	if e.Add != 0 {
		parts = append(parts, signed(e.Add))
	}
	if e.Percent != 0 {
		parts = append(parts, signed(e.Percent)+"%")
	}
	return strings.Join(parts, ", ")
}

// String writes "change: set to 8 (the comment)".
func (a Adjustment) String() string {
	line := cmp.Or(a.Exercise, "total") + ": "
	if a.Exercise == "total" {
		line = "total (exercise): "
	}
	if a.Change != "" && a.Comment != "" {
		return fmt.Sprintf("%s%s (%s)", line, a.Change, a.Comment)
	}
	return line + cmp.Or(a.Change+a.Comment, "no change")
}

// adjust gives a record the lines that are now in the file. Each keeps its basis for as
// long as it stays as it is.
func (r *record) adjust(lines []edit, old record) {
	r.Adjustments = nil
	for _, e := range lines {
		now := r.ownScore(e.Exercise)
		a := Adjustment{edit: e, Basis: now, Change: e.change()}
		if i := slices.IndexFunc(old.Adjustments, func(a Adjustment) bool { return a.equal(e) }); i >= 0 {
			a.Basis = old.Adjustments[i].Basis
		} else if len(old.Works) > 0 && e.Percent == 0 { // the teacher wrote it before this grading
			a.Basis = old.ownScore(e.Exercise)
		}
		if formatScore(a.Basis) != formatScore(now) {
			a.Moved = fmt.Sprintf("etude's own score was %s, and is now %s", formatScore(a.Basis), formatScore(now))
		}
		r.Adjustments = append(r.Adjustments, a)
	}
}

// ownScore returns etude's score for an exercise, or with no id the total.
func (r record) ownScore(id string) *course.Points {
	var scores []*course.Points
	for _, w := range r.Works {
		if id == "" || w.Result.ID == id {
			scores = append(scores, w.score())
		}
	}
	return sum(scores)
}

// sum is nil if any score is.
func sum(scores []*course.Points) *course.Points {
	var total course.Points
	for _, score := range scores {
		if score == nil {
			return nil
		}
		total += *score
	}
	return &total
}

// adjusted returns the score of an exercise, or with no id the total, after its adjustments.
// Their order does not matter, as a spreadsheet may sort them: percentages come last.
func adjusted(score *course.Points, id string, all []Adjustment) *course.Points {
	var add, percent course.Points
	for _, a := range all {
		if a.Exercise == id {
			score, add, percent = cmp.Or(a.Score, score), add+a.Add, percent+a.Percent
		}
	}
	if score == nil {
		return nil
	}
	const whole = 100 * course.Point
	return new(course.Points(math.Round(float64(max(0, *score+add)) * float64(max(0, whole+percent)) / float64(whole))))
}

// isSettled reports whether the teacher has set the score of an exercise, or the total.
func (r record) isSettled(id string) bool {
	return slices.ContainsFunc(r.Adjustments, func(a Adjustment) bool { return a.Score != nil && (a.Exercise == id || a.Exercise == "") })
}

// adjustedFeedback tells a student what staff have changed, and why.
func (r record) adjustedFeedback(run *Run) string {
	if len(r.Adjustments) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("From your teacher:\n")
	for _, a := range r.Adjustments {
		out.WriteString("  " + strings.ReplaceAll(a.String(), "\n", "\n    ") + "\n")
	}
	row := r.row("")
	if total := row.Total(); total != nil && slices.ContainsFunc(r.Adjustments, func(a Adjustment) bool { return a.Change != "" }) {
		fmt.Fprintf(&out, "Your grade is %s/%s.", total, run.Max)
		if own := row.OwnTotal(); own != nil {
			fmt.Fprintf(&out, " Before these changes it was %s/%s, as below.", own, run.Max)
		}
		out.WriteString("\n")
	}
	return out.String() + "\n"
}

// describeAdjustments writes a row's adjustments on one line.
func (r Row) describeAdjustments() string {
	var parts []string
	for _, a := range r.Adjustments {
		parts = append(parts, strings.Join(strings.Fields(a.String()), " "))
	}
	return strings.Join(parts, "; ")
}

// adjustmentSummary lists the adjustments that differ from the last run's, and those that need a look.
func (o *Outcome) adjustmentSummary() string {
	var changed, fractions, moved, above []string
	for _, row := range o.Rows {
		described := row.describeAdjustments()
		isNew := described != o.formerAdjustments[row.ID]
		if isNew {
			changed = append(changed, fmt.Sprintf("%s: %s → %s; %s", row.ID, formatScore(row.OwnTotal()), formatScore(row.Total()), text.Clip(cmp.Or(described, "no longer adjusted"), 200)))
		}
		for _, a := range row.Adjustments {
			a.Comment = text.Brief(a.Comment, 60)
			if isNew && a.Add < 0 && a.Add > -course.Point {
				fractions = append(fractions, fmt.Sprintf("%s: %s", row.ID, a))
			}
			if a.Moved != "" {
				moved = append(moved, fmt.Sprintf("%s: %s; %s", row.ID, a, a.Moved))
			}
		}
		check := func(name string, score *course.Points, most course.Points) {
			if score != nil && *score > most && len(row.Adjustments) > 0 {
				above = append(above, fmt.Sprintf("%s: %s %s/%s", row.ID, name, score, most))
			}
		}
		for i, e := range o.Exercises {
			check(e.ID, row.Scores[i], e.Max)
		}
		check("total", row.Total(), o.Max)
	}
	return shortList("Adjustments that are new or changed", " in "+GradesFile, changed) +
		shortList("Taken as points, though a spreadsheet may have made them of a percentage", "", fractions) +
		shortList("Adjusted, and the score has moved since; edit the line or its comment to confirm it", " in "+ResultsFile, moved) +
		shortList("Adjusted to more than full marks", " in "+GradesFile, above)
}
