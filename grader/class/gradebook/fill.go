package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/lists"
)

// A Grade is one student's total.
type Grade struct {
	handin.Student
	Score, Max course.Points
	Held       string // why it is not to be entered, if so
}

// NotHandedIn is why a row that has no hand-in is left alone.
const NotHandedIn = "no hand-in"

// An Account tells what Fill did.
type Account struct {
	Entered int
	Lists   []List
}

// A List is the rows or students that one thing is true of.
type List struct {
	Title string
	Lines []string
}

func (a *Account) add(title, line string) {
	i := slices.IndexFunc(a.Lists, func(list List) bool { return list.Title == title })
	if i < 0 {
		i, a.Lists = len(a.Lists), append(a.Lists, List{Title: title})
	}
	a.Lists[i].Lines = append(a.Lists[i].Lines, line)
}

// Fill enters each grade that belongs to exactly one row, or to one team.
func (s *Sheet) Fill(grades []Grade) (account Account) {
	l := s.layout()
	matches := s.match(l, grades)
	claimants := make([][]int, len(s.Rows))
	for i, m := range matches {
		if len(m.rows) == 0 {
			account.add("Handed in, but not in the sheet", grades[i].ID)
		}
		for _, row := range m.rows {
			claimants[row] = append(claimants[row], i)
		}
	}
	for i, m := range matches {
		for _, row := range m.team {
			if len(claimants[row]) == 0 {
				claimants[row] = []int{i}
			}
		}
	}
	changeable := s.find(changeable)
	for i, r := range s.Rows {
		if !l.isStudent(r) {
			continue
		}
		label := cmp.Or(l.label(r), fmt.Sprint("line ", r.Line))
		leave := func(why, detail string) { account.add("Left as it was: "+why, label+detail) }
		old := strings.TrimSpace(r.Cells[s.column])
		if slices.Contains([]string{"ex", "excused", "na"}, handin.Plain(old)) {
			leave("excused or not assigned", "")
			continue
		} else if len(claimants[i]) == 0 {
			leave(NotHandedIn, "")
			continue
		}
		grade, m := grades[claimants[i][0]], matches[claimants[i][0]]
		switch {
		case len(claimants[i]) > 1 || len(m.rows) > 1 && m.by != group:
			var ids []string
			for _, claimant := range lists.First(claimants[i], 5) {
				ids = append(ids, grades[claimant].ID)
			}
			leave("more than one match", fmt.Sprintf(", line %d: may be %s", r.Line, strings.Join(ids, " or ")))
		case grade.Held != "":
			leave(grade.Held, "")
		case changeable >= 0 && handin.Plain(r.Cells[changeable]) == "no":
			leave("the grade is locked", "")
		default:
			r.Cells[s.column] = s.written(grade)
			account.Entered++
			before, _ := number(old)
			if now, _ := number(r.Cells[s.column]); old != "" && old != "-" && before != now {
				account.add("Entered in place of another grade", fmt.Sprintf("%s: %s → %s", label, old, r.Cells[s.column]))
			}
		}
	}
	slices.SortFunc(account.Lists, func(a, b List) int { return strings.Compare(a.Title, b.Title) })
	return account
}
