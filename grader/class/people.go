package class

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/handin"
)

// A person is one student over a term.
type person struct {
	rows []*Row // one for each assignment, or nil
	// line is that of their row in the gradebook, as Sheet.Find gives it.
	line int
	// uncertain says that a row of somebody else's may be theirs.
	uncertain bool
}

// findPeople tells which rows of several downloads are the same student's. lines has,
// if there is a gradebook, the line at which it has each row.
func findPeople(runs []*Run, lines [][]int) []*person {
	var people []*person
	for i, run := range runs {
		for j := range run.Rows {
			p := &person{rows: make([]*Row, len(runs))}
			if p.rows[i] = &run.Rows[j]; lines != nil {
				p.line = lines[i][j]
				p.uncertain = p.line == gradebook.Several && len(runs) > 1 && exactID(run.Rows[j].Student) == nil
			}
			people = append(people, p)
		}
	}
	people = join(people, func(p *person) []string { return p.keys(exactID) }, func(handin.Student, handin.Student) bool { return true })
	// A platform's own id is surest. Moodle gives none, as it numbers its participants anew for each assignment.
	people = join(people, (*person).lastingIDs, func(a, b handin.Student) bool {
		return a.Platform != handin.Gradescope || b.Platform != handin.Gradescope || a.Name == b.Name // its student ids are typed by hand
	})
	people = join(people, byName(nameKey), func(a, b handin.Student) bool {
		return a.Platform != b.Platform || a.Platform == handin.Moodle
	})
	people = join(people, byName(looseKeys), func(a, b handin.Student) bool { return a.Platform != b.Platform })
	slices.SortStableFunc(people, func(a, b *person) int { return strings.Compare(a.label(), b.label()) })
	return people
}

// byName gives no keys to those of whom the gradebook knows namesakes.
func byName(keys func(handin.Student) []string) func(*person) []string {
	return func(p *person) []string {
		if p.line == gradebook.Several {
			return nil
		}
		return p.keys(keys)
	}
}

func (p *person) lastingIDs() []string {
	ids := p.keys(func(s handin.Student) []string {
		switch s.Platform {
		case handin.Moodle:
			return nil
		case handin.Canvas: // the name in its id may change
			return []string{idKey(s.ID), "canvas/" + cmp.Or(s.Number, s.ID)}
		}
		return []string{idKey(s.ID), idKey(s.Number)}
	})
	if p.line > 0 {
		ids = append(ids, "line/"+strconv.Itoa(p.line))
	}
	return ids
}

func exactID(s handin.Student) []string {
	if s.Platform == handin.Moodle {
		return nil
	}
	return []string{s.ID}
}

func nameKey(s handin.Student) []string { return []string{handin.Plain(cmp.Or(s.Name, s.ID))} }

// looseKeys are how another platform, or a folder, may have named the student.
func looseKeys(s handin.Student) []string {
	login, _, _ := strings.Cut(s.Email, "@")
	name := cmp.Or(s.Name, s.ID)
	return []string{handin.Plain(name), surnameFirst(name), handin.Plain(login)}
}

func (p *person) students() (students []handin.Student) {
	for _, row := range p.rows {
		if row != nil {
			students = append(students, row.Student)
		}
	}
	return students
}

func (p *person) keys(of func(handin.Student) []string) (keys []string) {
	for _, s := range p.students() {
		keys = append(keys, of(s)...)
	}
	return keys
}

// label is the latest id, without a number that holds for one assignment only.
func (p *person) label() string {
	students := p.students()
	s := students[len(students)-1]
	if s.Platform == handin.Moodle && !p.uncertain {
		return cmp.Or(s.Name, s.ID)
	}
	return s.ID
}

// fits reports whether two people could be one.
func (p *person) fits(other *person, alike func(a, b handin.Student) bool) bool {
	for i, row := range p.rows {
		if row != nil && other.rows[i] != nil {
			return false
		}
	}
	for _, a := range p.students() {
		if slices.ContainsFunc(other.students(), func(b handin.Student) bool { return !alike(a, b) }) {
			return false
		}
	}
	return p.line == 0 || other.line == 0 || p.line == other.line
}

// join makes one person of all who share a key, if every two of them fit. Otherwise
// none is joined, since a guess could give a student somebody else's grade.
func join(people []*person, keys func(*person) []string, alike func(a, b handin.Student) bool) []*person {
	holders, joined := map[string][]*person{}, map[*person]*person{}
	for _, p := range people {
		for _, key := range keys(p) {
			holders[key] = append(holders[key], p)
		}
	}
	delete(holders, "")
	for _, key := range slices.Sorted(maps.Keys(holders)) {
		group, seen := []*person{}, map[*person]bool{}
		for _, p := range holders[key] {
			for joined[p] != nil {
				p = joined[p]
			}
			if !seen[p] {
				group, seen[p] = append(group, p), true
			}
		}
		if fitTogether(group, alike) {
			for _, p := range group[1:] {
				group[0].absorb(p)
				joined[p] = group[0]
			}
		} else {
			markUncertain(group)
		}
	}
	return slices.DeleteFunc(people, func(p *person) bool { return joined[p] != nil })
}

func fitTogether(group []*person, alike func(a, b handin.Student) bool) bool {
	for i, p := range group {
		if slices.ContainsFunc(group[:i], func(other *person) bool { return !p.fits(other, alike) }) {
			return false
		}
	}
	return true
}

// markUncertain passes over namesakes whom one platform's ids tell apart.
func markUncertain(group []*person) {
	var platforms []string
	for _, p := range group {
		platforms = append(platforms, p.keys(func(s handin.Student) []string { return []string{s.Platform} })...)
	}
	if platforms = slices.Compact(platforms); len(platforms) > 1 || platforms[0] == handin.Moodle {
		for _, p := range group {
			p.uncertain = p.uncertain || slices.Contains(p.rows, nil)
		}
	}
}

func (p *person) absorb(other *person) {
	for i, row := range other.rows {
		p.rows[i] = cmp.Or(p.rows[i], row)
	}
	p.line, p.uncertain = cmp.Or(p.line, other.line), p.uncertain || other.uncertain
}
