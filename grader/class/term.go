package class

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/text"
)

// TermFile has a row for each student and a column for each assignment.
const TermFile = "term.csv"

// TermOptions say where a term's sheets go, and how a gradebook is filled in.
type TermOptions struct {
	Out       string
	Gradebook string   // its path, if there is one
	Columns   []string // one for each folder, or none for the assignments' titles
	Points    string   // as for Sheet.Expect
}

// A term is the results of several assignments.
type term struct {
	names []string
	runs  []*Run
}

// WriteTerm joins the output folders of several assignments. It returns what to tell the
// teacher, and whether some grade is lacking through an error.
func WriteTerm(dirs []string, options TermOptions) (told string, failed bool, err error) {
	t, err := openTerm(slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
		return disk.Same(dir, options.Out) && !disk.Exists(dir, claimFile) // a pattern such as results/* finds it too
	}))
	if err != nil {
		return "", false, err
	}
	var filled filledSheet
	if options.Gradebook != "" {
		if filled, err = t.fill(options); err != nil {
			return "", false, err
		}
	}
	people := findPeople(t.runs, filled.lines)
	notes, err := writeTermFolder(options.Out, t.sheet(people), filled.Sheet)
	if err != nil {
		return "", false, err
	}
	for _, run := range t.runs {
		failed = failed || run.Failed()
	}
	return t.summary(people) + notes + "\nTerm: " + filepath.Join(options.Out, TermFile) + "\n" + filled.summary, failed, nil
}

func openTerm(dirs []string) (*term, error) {
	t := &term{}
	for _, dir := range dirs {
		results, err := OpenResults(dir)
		if err != nil {
			return nil, err
		}
		p := results.parts[0]
		if err := p.checkAdjusted(); err != nil {
			return nil, err
		}
		whole, _ := filepath.Abs(dir)
		name := cmp.Or(p.run.Assignment, text.Line(filepath.Base(whole)))
		if i := slices.Index(t.names, name); i >= 0 {
			return nil, fmt.Errorf("%s and %s are both the assignment %q; leave one out, or grade each with an --assignment of its own", dirs[i], dir, name)
		}
		t.names, t.runs = append(t.names, name), append(t.runs, p.run)
	}
	if len(t.runs) == 0 {
		return nil, errors.New("name the output folders of `etude grade`, one for each assignment")
	}
	return t, nil
}

// checkAdjusted refuses results that are behind their AdjustmentsFile.
func (p shardFolder) checkAdjusted() error {
	edits, err := p.readEdits(p.run.Terms, p.run.students())
	if err != nil {
		return err
	}
	for _, row := range p.run.Rows {
		r := record{Student: row.Student}
		if len(edits[toGroups]) > 0 {
			if r, err = p.record(p.run, row); err != nil {
				return err
			}
		}
		if !slices.EqualFunc(row.Adjustments, edits.of(r), Adjustment.equal) {
			return fmt.Errorf("%s has changed; apply it first, with `etude adjust --out %s`", p.path(AdjustmentsFile), p.Dir)
		}
	}
	return nil
}

// A filledSheet is a gradebook with the grades of a term.
type filledSheet struct {
	*gradebook.Sheet
	lines   [][]int // at which it has each row of each run
	summary string
}

func (t *term) fill(options TermOptions) (filled filledSheet, err error) {
	columns := options.Columns
	if len(columns) == 0 {
		columns = make([]string, len(t.runs))
	} else if len(columns) != len(t.runs) {
		return filled, fmt.Errorf("give --column once for each folder, in their order: %s", strings.Join(t.names, ", "))
	}
	if filled.Sheet, err = openSheet(options.Gradebook, options.Out); err != nil {
		return filled, err
	}
	var taken []string
	for i, run := range t.runs {
		terms := run.Terms
		terms.Assignment = t.names[i]
		sheet, err := terms.chooseColumn(filled.Sheet, columns[i], options.Points)
		if err != nil {
			return filled, fmt.Errorf("%s: %w", t.names[i], err)
		} else if other := slices.Index(taken, sheet.Column()); other >= 0 {
			return filled, fmt.Errorf("%s and %s would both go into the column %q; use an export of the whole gradebook, and give each a --column of its own", t.names[other], t.names[i], sheet.Column())
		}
		taken, filled.lines = append(taken, sheet.Column()), append(filled.lines, sheet.Find(run.grades()))
		filled.summary += "\n" + gradebookSummary(options.Out, sheet.Column(), sheet.Fill(run.grades()))
	}
	return filled, nil
}

func (t *term) max() (most course.Points) {
	for _, run := range t.runs {
		most += run.Max
	}
	return most
}

// sheet returns the content of TermFile.
func (t *term) sheet(people []*person) []byte {
	header := []string{"student", "total", "max", "name", "number", "email", "notes"}
	var names []string
	for _, name := range t.names {
		if slices.Contains(header, name) {
			name += " (assignment)"
		}
		names = append(names, asText(name))
	}
	rows := [][]string{slices.Insert(header, 1, names...)}
	for _, p := range people {
		cells := []string{asText(p.label())}
		var totals []*course.Points
		var who handin.Student
		for _, row := range p.rows {
			if row == nil {
				cells = append(cells, "")
				continue
			}
			cells, totals = append(cells, formatScore(row.Total())), append(totals, row.Total())
			if who.Name == "" || row.Platform != handin.Canvas { // which runs a name's words together
				who.Name = cmp.Or(row.Name, who.Name)
			}
			if who.Email = cmp.Or(row.Email, who.Email); row.Platform != handin.Moodle {
				who.Number = cmp.Or(row.Number, who.Number)
			}
		}
		rows = append(rows, append(cells, formatScore(sum(totals)), t.max().String(), asText(who.Name), asText(who.Number), asText(who.Email), asText(t.notes(p))))
	}
	var content bytes.Buffer
	_ = csv.NewWriter(&content).WriteAll(rows) // a buffer does not fail
	return content.Bytes()
}

func (t *term) notes(p *person) string {
	var notes []string
	if p.uncertain {
		notes = append(notes, "cannot be told from a namesake")
	}
	for i, row := range p.rows {
		if row == nil {
			continue
		}
		var facts []string
		if row.Status != Graded {
			facts = append(facts, string(row.Status))
		}
		if row.Late {
			facts = append(facts, "late")
		}
		if formatScore(row.Total()) != formatScore(row.OwnTotal()) {
			facts = append(facts, "adjusted from "+formatScore(row.OwnTotal()))
		}
		if len(facts) > 0 {
			notes = append(notes, t.names[i]+": "+strings.Join(facts, ", "))
		}
	}
	return strings.Join(notes, "; ")
}

func (t *term) summary(people []*person) string {
	var uncertain, unsettled, partial []string
	for _, p := range people {
		if p.uncertain {
			uncertain = append(uncertain, p.label())
		}
		for i, row := range p.rows {
			if row != nil && (row.Status == Review || row.Status == Error) {
				unsettled = append(unsettled, fmt.Sprintf("%s in %s: %s", row.ID, t.names[i], row.Status))
			} else if row != nil && slices.ContainsFunc(row.Adjustments, func(a Adjustment) bool { return a.Moved != "" }) {
				unsettled = append(unsettled, fmt.Sprintf("%s in %s: adjusted, and the score has moved since", row.ID, t.names[i]))
			}
		}
	}
	for i, run := range t.runs {
		if run.Practice {
			partial = append(partial, t.names[i]+": graded against a pack")
		} else if len(run.LeftOut) > 0 {
			partial = append(partial, t.names[i]+": graded without "+strings.Join(run.LeftOut, ", "))
		}
	}
	return fmt.Sprintf("Joined %s of %s, out of %s points.\n", text.Count(len(t.runs), "assignment"), text.Count(len(people), "student"), t.max()) +
		shortList("Not matched across assignments, as they cannot be told from a namesake", " in "+TermFile, uncertain) +
		shortList("Not yet settled", " in "+TermFile, unsettled) + shortList("Not the whole grade", "", partial)
}

// writeTermFolder writes the sheets, and returns what it has to say of the files before them.
func writeTermFolder(dir string, sheet []byte, filled *gradebook.Sheet) (notes string, err error) {
	f := &Folder{Dir: dir}
	if f.has(claimFile) {
		return "", fmt.Errorf("%s holds one assignment's results; give the term an --out of its own", dir)
	}
	if err := os.MkdirAll(f.path(StateDir), 0o700); err != nil {
		return "", err
	} else if err := f.acquire(); err != nil {
		return "", err
	}
	defer f.Close()
	former, _ := os.ReadFile(f.path(TermFile))
	err = f.begin(false)
	if err == nil && filled != nil {
		err = f.write(GradebookFile, filled.Write)
	} else if err == nil && f.has(GradebookFile) && !bytes.Equal(former, sheet) {
		err, notes = f.remove(GradebookFile), sheetRemoved
	}
	if err = cmp.Or(err, f.write(TermFile, disk.Content(sheet))); err != nil {
		return "", err
	}
	backups, err := f.ledger.finish()
	return backupList(dir, backups) + notes, err
}
