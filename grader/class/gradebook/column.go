package gradebook

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/internal/table"
	"example.com/etude/grader/text"
)

// A role is what a column that holds no grade is for.
type role int

const (
	name       role = iota + 1
	canvasID        // Canvas's own number for a user
	schoolID        // a student number or a login
	identifier      // Moodle's "Participant 4412"
	group
	maximum
	changeable
	other
)

// roles are by plain heading. Moodle translates its headings, so what matters
// of its sheets is also found by content.
var roles = map[string]role{
	"student": name, "lastname": name, "firstname": name, "surname": name, "fullname": name,
	"id": canvasID, "identifier": identifier, "group": group, "maximumgrade": maximum, "gradecanbechanged": changeable,
	"sisuserid": schoolID, "sisloginid": schoolID, "integrationid": schoolID, "idnumber": schoolID, "username": schoolID,
	"emailaddress": other, "section": other, "rootaccount": other, "status": other, "institution": other, "department": other,
	"feedbackcomments": other, "lastmodifiedgrade": other, "lastmodifiedsubmission": other, "lastdownloadedfromthiscourse": other,
}

// find returns the first column with a role, or -1.
func (s *Sheet) find(wanted role) int {
	return slices.IndexFunc(s.Header, func(heading string) bool { return roles[handin.Plain(heading)] == wanted })
}

func (s *Sheet) choose(column string) error {
	// "Coins (7731)" in Canvas; "Assignment: Coins (Real)" in Moodle.
	suffix := regexp.MustCompile(`\s*\([^()]*\)\s*$`)
	untagged := func(heading string) string { return suffix.ReplaceAllString(heading, "") }
	title := func(heading string) string {
		_, rest, _ := strings.Cut(untagged(heading), ":")
		return rest
	}
	if column == "" && s.find(identifier) >= 0 {
		column = "Grade"
	}
	fit := func(columns []int) []int {
		return lists.Filter(columns, func(i int) bool { return s.unfit(i) == "" })
	}
	var all []int
	for i := range s.Header {
		all = append(all, i)
	}
	if strings.TrimSpace(column) == "" {
		return fmt.Errorf("--column must say which column to fill in: %s", s.headings(fit(all), ", "))
	}
	// Punctuation stays, as "Lab 1.1" is not "Lab 11".
	squeeze := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(norm.NFC.String(s)), " ")) }
	for _, form := range []func(string) string{strings.TrimSpace, untagged, title} {
		found := lists.Filter(all, func(i int) bool { return squeeze(form(s.Header[i])) == squeeze(column) })
		switch usable := fit(found); {
		case len(usable) == 1:
			s.column = usable[0]
			return nil
		case len(usable) > 1:
			return fmt.Errorf("%q could be %s; give --column the whole heading, and make that unique", column, s.headings(usable, " or "))
		case len(found) > 0:
			return fmt.Errorf("the column %q %s", s.Header[found[0]], s.unfit(found[0]))
		}
	}
	return fmt.Errorf("there is no column %q; choose from %s, or make the assignment and export again", column, s.headings(fit(all), ", "))
}

func (s *Sheet) headings(columns []int, between string) string {
	var quoted []string
	for _, i := range columns {
		quoted = append(quoted, strconv.Quote(s.Header[i]))
	}
	return text.Clip(strings.Join(quoted, between), 2000)
}

// unfit says why points cannot go into a column, or is empty.
func (s *Sheet) unfit(column int) string {
	heading, tagged := handin.Plain(s.Header[column]), strings.ToLower(strings.TrimSpace(s.Header[column]))
	switch {
	case roles[heading] != 0 || heading == "":
		return "is not for grades"
	case s.possible != nil && handin.Plain(s.possible.Cells[column]) == "readonly", strings.HasPrefix(heading, "coursetotal"):
		return "is worked out by the platform"
	case strings.HasSuffix(tagged, "(percentage)"), strings.HasSuffix(tagged, "(letter)"):
		return `does not hold points; export the grades as "Real"`
	}
	return ""
}

func isPointsPossible(r table.Row) bool {
	return slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), "Points Possible") })
}

// outOf returns what the column is out of, as written, or "" if the sheet does not say.
func (s *Sheet) outOf() (written string, line int) {
	if s.possible != nil {
		return strings.TrimSpace(s.possible.Cells[s.column]), s.possible.Line
	}
	// In any language, a worksheet has the maximum right after the grade.
	column := s.find(maximum)
	if column < 0 && s.participants() >= 0 && s.column+1 < len(s.Header) && !s.inEnglish() {
		column = s.column + 1
	}
	if column < 0 || len(s.Rows) == 0 {
		return "", 0
	}
	return strings.TrimSpace(s.Rows[0].Cells[column]), s.Rows[0].Line
}

// number reads a number as Canvas does: the last dot or comma is the decimal mark.
func number(written string) (float64, bool) {
	whole, fraction := written, ""
	if i := strings.LastIndexAny(written, ".,"); i >= 0 {
		whole, fraction = written[:i], written[i+1:]
	}
	whole = strings.NewReplacer(",", "", ".", "", " ", "", "\u00a0", "", "\u202f", "").Replace(whole)
	if strings.Trim(whole+fraction, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(whole+"."+fraction, 64)
	return n, err == nil
}

// The ways to enter points in a column that is out of another maximum.
const (
	Raw    = "raw"
	Scaled = "scaled"
)

// Expect tells the sheet what the grades will be out of. Where the column is out
// of something else, points must be Raw or Scaled: either could be meant.
func (s *Sheet) Expect(most course.Points, points string) error {
	written, line := s.outOf()
	outOf, known := number(written)
	// Three digits after a lone mark may be thousands.
	known = known && !regexp.MustCompile(`^\d{1,3}[.,]\d{3}$`).MatchString(written)
	switch points = strings.ToLower(points); {
	case points != "" && points != Raw && points != Scaled:
		return fmt.Errorf("--points must be %s or %s", Raw, Scaled)
	case points == Raw:
	case written != "" && !known:
		return fmt.Errorf("%s: line %d: cannot tell what number the maximum %q is; write it as in 10.00, or use --points raw", s.path, line, written)
	case points == Scaled && (outOf <= 0 || most == 0):
		return fmt.Errorf("%s does not say what %q is out of, so points cannot be scaled to it", s.path, s.Column())
	case points == "" && known && outOf != most.Float():
		return fmt.Errorf("%s: line %d: %q is out of %s, and the exercises are worth %s; add --points scaled to convert them, or --points raw to enter them as they are",
			s.path, line, s.Column(), written, most)
	}
	if points == Scaled {
		s.scaleTo = written
	}
	return nil
}

// written returns a grade as it goes into a cell, with the sheet's decimal mark.
func (s *Sheet) written(grade Grade) string {
	cell, sample := grade.Score.String(), s.scaleTo
	if s.scaleTo == "" {
		sample, _ = s.outOf()
	} else {
		cell = s.scaled(grade)
	}
	if strings.LastIndex(sample, ",") > strings.LastIndex(sample, ".") {
		return strings.Replace(cell, ".", ",", 1)
	}
	return cell
}

func (s *Sheet) scaled(grade Grade) string {
	outOf, _ := number(s.scaleTo)
	full := math.Floor(outOf*100 + 1e-6) // in hundredths
	scaled := math.Round(float64(grade.Score) * full / float64(cmp.Or(grade.Max, 1)))
	if grade.Score < grade.Max { // rounding must not give full marks
		scaled = min(scaled, max(full-1, 0))
	}
	return strconv.FormatFloat(scaled/100, 'f', 2, 64)
}
