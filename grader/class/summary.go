package class

import (
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// An Outcome is a finished run, and what the teacher should hear of it.
type Outcome struct {
	*Run
	Dir       string
	Ran       int      // solutions that no stored result answered for
	Merged    int      // shards
	Rewritten bool     // from the stored results alone
	Ignored   []string // what lay among the hand-ins and is none

	Regraded     bool // there is an earlier run to compare with
	Moves        []Move
	FormerMax    course.Points // the points that there were to win in that run
	New          []string      // students
	Gone         []Row
	Backups      []string // of the outputs that were edited, below Dir
	Column       string   // the gradebook's, if one was filled in
	Account      gradebook.Account
	SheetRemoved bool
	Unexplained  int   // failures for which advice was not asked
	Unadvised    error // why some advice is lacking

	formerAdjustments map[string]string // by student
	emptyGroups       []string          // comments for groups that have no member
}

// A Move is a score that differs from the last run's.
type Move struct {
	Student, Exercise string
	From, To          *course.Points
}

func (o *Outcome) compare(last *Run) {
	if o.Regraded = last != nil; last == nil {
		return
	}
	o.FormerMax, o.formerAdjustments = last.Max, map[string]string{}
	before := map[string]Row{}
	for _, row := range last.Rows {
		before[row.ID], o.formerAdjustments[row.ID] = row, row.describeAdjustments()
	}
	columns := make([]int, len(o.Exercises))
	for i, e := range o.Exercises {
		columns[i] = slices.IndexFunc(last.Exercises, func(old Exercise) bool { return old.ID == e.ID })
	}
	for _, row := range o.Rows {
		old, ok := before[row.ID]
		if delete(before, row.ID); !ok {
			o.New = append(o.New, row.ID)
			continue
		}
		for i, column := range columns {
			if column >= 0 && formatScore(old.ownScores()[column]) != formatScore(row.ownScores()[i]) {
				o.Moves = append(o.Moves, Move{row.ID, o.Exercises[i].ID, old.ownScores()[column], row.ownScores()[i]})
			}
		}
	}
	o.Gone = lists.Filter(last.Rows, func(row Row) bool { _, gone := before[row.ID]; return gone })
}

func (o *Outcome) writeChanges(w io.Writer) error {
	rows := [][]string{{"student", "exercise", "from", "to"}}
	for _, move := range o.Moves {
		rows = append(rows, []string{asText(move.Student), move.Exercise, formatScore(move.From), formatScore(move.To)})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// maxLines is how much of a list is printed. The files have all of it.
const maxLines = 20

const sheetRemoved = "\n" + GradebookFile + " held other grades and was removed; --gradebook fills it in again.\n"

// Summary tells what was done, and what needs a look.
func (o *Outcome) Summary() string {
	var out strings.Builder
	out.WriteString(o.headline())
	list := func(title, where string, lines []string) { out.WriteString(shortList(title, where, lines)) }
	flagged := map[Status][]string{}
	for _, row := range o.Rows {
		if row.Status == Missing {
			flagged[Missing] = append(flagged[Missing], row.ID)
		} else if row.Status != Graded {
			flagged[row.Status] = append(flagged[row.Status], row.ID+": "+text.Clip(strings.Join(row.Notes, "; "), 400))
		}
	}
	var moves, gone []string
	for _, row := range o.Gone {
		gone = append(gone, row.ID)
	}
	for _, move := range o.Moves {
		moves = append(moves, fmt.Sprintf("%s: %s %s → %s", move.Student, move.Exercise, formatScore(move.From), formatScore(move.To)))
	}
	adjustments := o.adjustmentSummary()
	list("Scores that changed", " in "+ChangesFile, moves)
	if o.Regraded && o.FormerMax != o.Max {
		fmt.Fprintf(&out, "The totals are now out of %s points, and were out of %s.\n", o.Max, o.FormerMax)
	} else if o.Regraded && len(moves) == 0 && adjustments == "" {
		out.WriteString("No score changed.\n")
	}
	out.WriteString(adjustments)
	list("Comments for groups that nobody is in; "+PageFile+" has today's groups", "", o.emptyGroups)
	list("New since the last run", "", o.New)
	list("No longer among the submissions", "", gone)
	list("Nothing handed in", " in "+GradesFile, flagged[Missing])
	list("To review", " in "+GradesFile, flagged[Review])
	list("Not graded, through a fault of the course or of this machine", " in "+GradesFile, flagged[Error])
	list("Ignored, as it is no student's hand-in", "", o.Ignored)
	out.WriteString(backupList(o.Dir, o.Backups))
	if o.Unexplained > 0 && o.Shard == Whole {
		fmt.Fprintf(&out, "\nAdd --advice to have the feedback say why, for %s.\n", text.Count(o.Unexplained, "failing solution"))
	}
	if o.Unadvised != nil {
		fmt.Fprintf(&out, "\nSome advice is lacking:\n%s", bullet(text.Line(o.Unadvised.Error())))
	}
	if notes := report.Notes(grader.Report{LeftOut: o.LeftOut}); notes != "" {
		out.WriteString("\n" + notes)
	}
	if o.Practice {
		out.WriteString("\nThese are practice scores: the course is a pack, whose cases students can read.\n")
	}
	if o.SheetRemoved {
		out.WriteString(sheetRemoved)
	}
	fmt.Fprintf(&out, "\nGrades: %s\nReport: %s\n", filepath.Join(o.Dir, GradesFile), filepath.Join(o.Dir, PageFile))
	if o.Column != "" {
		out.WriteString(gradebookSummary(o.Dir, o.Column, o.Account))
	}
	return out.String()
}

func (o *Outcome) headline() string {
	line := fmt.Sprintf("Graded %s on %s", text.Count(len(o.Rows), "student"), text.Count(len(o.Exercises), "exercise"))
	switch {
	case o.Rewritten:
		line = "Wrote the results of " + text.Count(len(o.Rows), "student") + " again"
	case o.Merged > 0:
		line = fmt.Sprintf("Merged %s with %s", text.Count(o.Merged, "shard"), text.Count(len(o.Rows), "student"))
	case o.Shard != Whole:
		line += " as " + o.Shard.describe()
		fallthrough
	default:
		line += "; ran " + text.Count(o.Ran, "solution")
	}
	var totals []course.Points
	for _, row := range o.Rows {
		if total := row.Total(); total != nil && row.Status != Missing {
			totals = append(totals, *total)
		}
	}
	if slices.Sort(totals); len(totals) > 0 {
		median := (totals[len(totals)/2] + totals[(len(totals)-1)/2]) / 2
		line += fmt.Sprintf(".\nOf %s points: lowest %s, median %s, highest %s", o.Max, totals[0], median, totals[len(totals)-1])
	}
	return line + ".\n"
}

// shortList prints the first of the lines under a title, and says where the others are.
func shortList(title, where string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	list := fmt.Sprintf("\n%s (%s):\n", title, text.Number(len(lines)))
	for _, line := range lists.First(lines, maxLines) {
		list += bullet(line)
	}
	if len(lines) > maxLines {
		list += fmt.Sprintf("  and %s more%s\n", text.Number(len(lines)-maxLines), where)
	}
	return list
}

func backupList(dir string, backups []string) string {
	var paths []string
	for _, name := range backups {
		paths = append(paths, text.Line(filepath.Join(dir, name)))
	}
	return shortList("Files that may have been edited, and were backed up", " in "+BackupDir, paths)
}

// bullet prints a line that holds students' text.
func bullet(line string) string { return "  - " + report.Inert(line) + "\n" }
