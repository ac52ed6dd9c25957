package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/class/mistake"
	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
)

// A record is all that is stored of one student. It is written whole, once all
// of the student's work is graded.
type record struct {
	Format int `json:"format"`
	handin.Student
	Refusals    []string     `json:"refusals,omitempty"`
	Works       []work       `json:"works"`
	Adjustments []Adjustment `json:"adjustments,omitempty"`
	// Aside keeps the exercises that the last run was not asked for.
	Aside []work `json:"aside,omitempty"`
}

// A work is one exercise of one student.
type work struct {
	Revision int `json:"revision,omitempty"`
	// Key stands for the text and all else that decided the result. It is empty
	// for a result that is not to be used again.
	Key string `json:"key,omitempty"`
	// Advised stands for what the advice was made from, once there is advice.
	Advised string `json:"advised,omitempty"`
	Source  string `json:"source,omitempty"`
	// Exact has each file's text as it was graded, where Source and Others are not that.
	Exact    [][]byte      `json:"exact,omitempty"`
	Cells    []lang.Cell   `json:"cells,omitempty"`
	Others   []source      `json:"others,omitempty"`
	Rivals   []source      `json:"rivals,omitempty"`
	Shape    string        `json:"shape,omitempty"` // see shapeOf
	Note     string        `json:"note,omitempty"`
	Doubtful bool          `json:"doubtful,omitempty"`
	Result   grader.Result `json:"result"`
	// Earlier is the score that stands, where the verdict is Error.
	Earlier *course.Points `json:"earlier,omitempty"`
}

// A source is one of a work's files.
type source struct {
	File  string      `json:"file"`
	Text  string      `json:"text"`
	Cells []lang.Cell `json:"cells,omitempty"`
}

// files returns the entry, and then the others.
func (w work) files() []source {
	return append([]source{{w.Result.File, w.Source, w.Cells}}, w.Others...)
}

// texts returns the text of each file as it was graded.
func (w work) texts() []string {
	texts := []string{w.Source}
	for _, other := range w.Others {
		texts = append(texts, other.Text)
	}
	for i, exact := range lists.First(w.Exact, len(texts)) {
		texts[i] = string(exact)
	}
	return texts
}

// revision is that of the works stored now. One without it may have a zero that
// was the machine's fault, and the counts of hidden cases in its messages.
const revision = 1

func (w work) isOutdated() bool { return w.Revision < revision }

// standingScore returns the score that may stand through a later error, if any.
func (w work) standingScore() *course.Points {
	doubtful := func(verdict grader.Verdict) bool {
		return slices.Contains([]grader.Verdict{grader.Build, grader.Memory, grader.Output, grader.Crash, grader.Error}, verdict)
	}
	lost := w.score() != nil && *w.score() < w.Result.Max
	if w.isOutdated() && lost && (doubtful(w.Result.Verdict) || slices.ContainsFunc(w.Result.Cases, func(c grader.CaseResult) bool { return doubtful(c.Verdict) })) {
		return nil
	}
	return w.score()
}

// score is nil for work that has never been graded.
func (w work) score() *course.Points {
	if w.Result.Verdict == grader.Error {
		return w.Earlier
	}
	return new(w.Result.Score) // a pointer into the work would keep all of it in memory
}

func (r record) work(id string) (work, bool) {
	for _, works := range [][]work{r.Works, r.Aside} {
		if i := slices.IndexFunc(works, func(w work) bool { return w.Result.ID == id }); i >= 0 {
			return works[i], true
		}
	}
	return work{}, false
}

// inherit takes over what must outlive a new grading: the scores that an error
// would wipe out, and the other exercises.
func (r *record) inherit(old record) {
	for i, w := range r.Works {
		if before, ok := old.work(w.Result.ID); ok && w.Result.Verdict == grader.Error {
			r.Works[i].Earlier = cmp.Or(w.Earlier, before.standingScore())
		}
	}
	for _, w := range slices.Concat(old.Works, old.Aside) {
		if _, ok := r.work(w.Result.ID); !ok {
			r.Aside = append(r.Aside, w)
		}
	}
}

func (r record) results() []grader.Result {
	results := make([]grader.Result, len(r.Works))
	for i, w := range r.Works {
		results[i] = w.Result
		results[i].Mistakes = mistake.Of(w.Result)
	}
	return results
}

// A Status says whether a student's total can be taken as it is.
type Status string

// The statuses.
const (
	Graded  Status = "graded"
	Missing Status = "missing" // nothing was handed in, or only stubs
	Review  Status = "review"  // something was refused, ambiguous or not recognised
	Error   Status = "error"   // the course or etude failed
)

// A Row is the little that is held in memory of each student.
type Row struct {
	handin.Student
	Status Status           `json:"status"`
	Scores []*course.Points `json:"scores"` // after adjustments; nil where an error left none
	// Own has etude's scores, for a student with adjustments.
	Own         []*course.Points `json:"own,omitempty"`
	Adjustments []Adjustment     `json:"adjustments,omitempty"`
	Notes       []string         `json:"notes,omitempty"`    // on the hand-in, and on errors
	Failures    []string         `json:"failures,omitempty"` // "change: slow"
	Feedback    string           `json:"feedback"`           // the name of the student's file
}

func (r record) row(feedback string) Row {
	row := Row{Student: r.Student, Status: Graded, Notes: slices.Clone(r.Refusals), Feedback: feedback, Adjustments: r.Adjustments}
	broken, doubtful, started, settled := false, false, false, true
	for _, w := range r.Works {
		row.Scores = append(row.Scores, adjusted(w.score(), w.Result.ID, r.Adjustments))
		if len(r.Adjustments) > 0 {
			row.Own = append(row.Own, w.score())
		}
		verdict := w.Result.Verdict
		if verdict != grader.Pass {
			row.Failures = append(row.Failures, fmt.Sprintf("%s: %s", w.Result.ID, verdict))
		}
		if note := w.note(); note != "" {
			row.Notes = append(row.Notes, w.Result.ID+": "+note)
		}
		if r.isSettled(w.Result.ID) {
			started = true
			continue
		}
		broken, doubtful, settled = broken || verdict == grader.Error, doubtful || w.Doubtful, false
		started = started || verdict != grader.Missing && (verdict != grader.Todo || len(w.Result.Cases) > 0)
	}
	switch {
	case broken:
		row.Status = Error
	case doubtful || len(r.Refusals) > 0 && !settled:
		row.Status = Review
	case !started && *row.Total() == 0:
		row.Status, row.Notes, row.Failures = Missing, []string{"nothing was handed in"}, nil
	}
	return row
}

// note returns what staff should know of a work, beside its verdict.
func (w work) note() string {
	switch {
	case w.Result.Verdict == grader.Error:
		cause, _, _ := strings.Cut(w.Result.Message, "\n")
		if w.Earlier != nil {
			return fmt.Sprintf("the earlier score of %s stands, as %s", *w.Earlier, cause)
		}
		return cause
	case w.Result.Verdict == grader.Missing && !w.Doubtful:
		return ""
	}
	return w.Note
}

// Total is the grade, after adjustments. It is nil if an error left none.
func (r Row) Total() *course.Points { return adjusted(sum(r.Scores), "", r.Adjustments) }

// OwnTotal is Total without the adjustments.
func (r Row) OwnTotal() *course.Points { return sum(r.ownScores()) }

func (r Row) ownScores() []*course.Points {
	if r.Own != nil {
		return r.Own
	}
	return r.Scores
}
