package gradebook

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/table"
)

// A key is one thing by which a row and a student may be the same person.
type key struct {
	kind  role
	value string
}

// participants returns the column of a Moodle worksheet's identifiers, or -1. In
// every language it is the first, and each cell is the same word and a number.
func (s *Sheet) participants() int {
	if column := s.find(identifier); column >= 0 || len(s.Rows) == 0 || s.inEnglish() {
		return column
	}
	word, _ := participant(s.Rows[0].Cells[0])
	if slices.ContainsFunc(s.Rows, func(r table.Row) bool {
		other, digits := participant(r.Cells[0])
		return other == "" || other != word || digits == ""
	}) {
		return -1
	}
	return 0
}

// inEnglish reports whether the headings say who a row is. "ID" and "Status" are
// words of other languages too.
func (s *Sheet) inEnglish() bool {
	return s.find(name) >= 0 || s.find(identifier) >= 0 || s.find(schoolID) >= 0
}

func participant(cell string) (word, digits string) {
	cell = strings.TrimSpace(cell)
	word = strings.TrimRightFunc(cell, unicode.IsDigit)
	return handin.Plain(word), cell[len(word):]
}

// ID is the form in which numbers, logins and addresses are compared. A
// spreadsheet drops a number's leading zeros, and may give it decimals.
func ID(s string) string {
	s = strings.ToLower(strings.TrimSpace(s))
	if digits := strings.TrimSuffix(strings.TrimSuffix(s, ".00"), ".0"); strings.Trim(digits, "0123456789") == "" {
		return strings.TrimLeft(digits, "0")
	}
	return s
}

// A layout says which columns tell who a row is.
type layout struct {
	roles        []role
	names        []int
	participants int
	canvas       bool
}

func (s *Sheet) layout() layout {
	l := layout{participants: s.participants()}
	for i, heading := range s.Header {
		if l.roles = append(l.roles, roles[handin.Plain(heading)]); l.roles[i] == name {
			l.names = append(l.names, i)
		}
	}
	l.canvas = l.participants < 0 && slices.Contains(l.roles, canvasID)
	switch { // Moodle's order, in another language
	case s.inEnglish():
	case l.participants < 0:
		l.names = []int{0, 1}
	default:
		l.names = []int{1}
		// The team comes right before the grade, or before the grade's marker.
		for column := max(s.column-2, 1); column < s.column; column++ {
			if l.roles[column] == 0 && column != l.names[0] {
				l.roles[column] = group
			}
		}
	}
	return l
}

// name returns the parts of a row's name.
func (l layout) name(r table.Row) (parts []string) {
	for _, column := range l.names {
		parts = append(parts, strings.TrimSpace(r.Cells[column]))
	}
	return parts
}

// label is how a row is called in the account.
func (l layout) label(r table.Row) string {
	if l.participants >= 0 {
		return strings.TrimSpace(strings.Join(l.name(r), " ") + " (" + r.Cells[l.participants] + ")")
	}
	return strings.TrimSpace(strings.Join(l.name(r), " "))
}

// keys returns all that a row can be found by.
func (l layout) keys(r table.Row) (keys []key) {
	parts := l.name(r)
	if len(parts) == 1 {
		parts = strings.SplitN(parts[0], ",", 2)
	}
	keys = append(keys, key{name, handin.Plain(strings.Join(parts, ""))})
	slices.Reverse(parts)
	keys = append(keys, key{name, handin.Plain(strings.Join(parts, ""))})
	if l.participants >= 0 {
		// A team's number can equal somebody's own, so the name must agree too.
		// Under blind marking the name is the identifier's word.
		word, digits := participant(r.Cells[l.participants])
		keys = append(keys, key{identifier, ID(digits) + " " + word}, key{identifier, ID(digits) + " " + keys[0].value})
	}
	for i, cell := range r.Cells {
		switch login, _, isAddress := strings.Cut(cell, "@"); {
		case l.roles[i] == group:
			keys = append(keys, key{group, handin.Plain(cell)})
		case l.roles[i] == canvasID && l.canvas:
			keys = append(keys, key{canvasID, ID(cell)})
		case isAddress && !strings.Contains(strings.TrimSpace(cell), " "):
			keys = append(keys, key{schoolID, ID(cell)}, key{other, ID(login)})
		case l.roles[i] == schoolID:
			keys = append(keys, key{schoolID, ID(cell)}, key{other, ID(cell)})
		}
	}
	return keys
}

// tries returns the keys to look a student up by. Each list is tried only if the
// ones before it find no row. Where a platform gave a surer key than a name, the
// name is never tried: it could find a namesake of somebody who has left.
func (l layout) tries(s handin.Student) [][]key {
	switch {
	case s.Platform == handin.Canvas && l.canvas:
		return [][]key{{{canvasID, ID(s.Number)}}}
	case s.Platform == handin.Moodle && l.participants >= 0:
		own := []key{{identifier, ID(s.Number) + " " + handin.Plain(s.Name)}}
		for _, member := range teamAndMember(s) {
			own = append(own, key{identifier, ID(s.Number) + " " + member})
		}
		return [][]key{own, {{group, handin.Plain(s.Name)}}}
	case s.Platform == handin.Gradescope && s.Email+s.Number != "":
		login, _, _ := strings.Cut(s.Email, "@")
		return [][]key{{{schoolID, ID(s.Email)}, {schoolID, ID(s.Number)}}, {{schoolID, ID(login)}}}
	case s.Platform != "":
		return [][]key{{{name, handin.Plain(s.Name)}}}
	}
	return [][]key{{{canvasID, ID(s.ID)}, {schoolID, ID(s.ID)}, {other, ID(s.ID)}}, {{name, handin.Plain(s.ID)}}}
}

// teamAndMember yields each way to read a name as "Team A-Kim Park", which is how
// older Moodles name a team's hand-in.
func teamAndMember(s handin.Student) iter.Seq2[string, string] {
	return func(yield func(team, member string) bool) {
		for i, r := range s.Name {
			if r == '-' && s.Platform == handin.Moodle && !yield(handin.Plain(s.Name[:i]), handin.Plain(s.Name[i:])) {
				return
			}
		}
	}
}

// A match is the rows that a student was found in, and by what.
type match struct {
	rows []int
	by   role
	team []int // the rows of the team that the student handed in for
}

func (s *Sheet) match(l layout, grades []Grade) []match {
	index := map[key][]int{}
	for i, r := range s.Rows {
		if !l.isStudent(r) {
			continue
		}
		for _, k := range l.keys(r) {
			if k.value != "" {
				index[k] = append(index[k], i)
			}
		}
	}
	matches := make([]match, len(grades))
	for i, grade := range grades {
		for _, keys := range l.tries(grade.Student) {
			m := &matches[i]
			for _, k := range keys {
				m.rows, m.by = append(m.rows, index[k]...), k.kind
			}
			if slices.Sort(m.rows); len(m.rows) > 0 {
				m.rows = slices.Compact(m.rows)
				break
			}
		}
		for team := range teamAndMember(grade.Student) {
			if m, rows := &matches[i], index[key{group, team}]; m.by == identifier && len(m.rows) == 1 && slices.Contains(rows, m.rows[0]) {
				m.team = rows
			}
		}
	}
	return matches
}

// isStudent tells people from Canvas's rows of maximums and posting policies.
func (l layout) isStudent(r table.Row) bool {
	nameless := l.canvas && table.Filled(append(l.name(r), r.Cells[slices.Index(l.roles, canvasID)])) == 0
	return !nameless && !isPointsPossible(r)
}

// Several stands for the line of a student whom more than one row fits.
const Several = -1

// Find returns for each grade the line of its student's own row, or Several, or 0.
func (s *Sheet) Find(grades []Grade) []int {
	lines := make([]int, len(grades))
	for i, m := range s.match(s.layout(), grades) {
		if len(m.rows) == 1 {
			lines[i] = s.Rows[m.rows[0]].Line
		} else if len(m.rows) > 1 && m.by != group {
			lines[i] = Several
		}
	}
	return lines
}
