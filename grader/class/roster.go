package class

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/text"
)

// A roster finds the students that a teacher names.
type roster struct {
	ids []string
	// These hold the ids: by themselves, by their id, email or number in any case, and by name.
	exact, numbered, named map[string][]string
}

func newRoster(students []handin.Student) roster {
	r := roster{exact: map[string][]string{}, numbered: map[string][]string{}, named: map[string][]string{}}
	for _, s := range students {
		add := func(index map[string][]string, keys ...string) {
			for _, key := range keys {
				if key != "" && !slices.Contains(index[key], s.ID) {
					index[key] = append(index[key], s.ID)
				}
			}
		}
		r.ids = append(r.ids, s.ID)
		add(r.exact, s.ID, asText(s.ID))
		add(r.numbered, idKey(s.ID), idKey(s.Email), idKey(s.Number))
		add(r.named, handin.Plain(s.Name), surnameFirst(s.Name))
	}
	return r
}

func idKey(id string) string { return gradebook.ID(norm.NFC.String(id)) }

// surnameFirst returns "Kim Park" as a Canvas download has it: "parkkim".
func surnameFirst(name string) string {
	name = strings.TrimSpace(name)
	i := strings.LastIndex(name, " ") + 1
	return handin.Plain(name[i:] + name[:i])
}

// find returns the id of the student with that id, email, number or name.
func (r roster) find(typed string) (string, error) {
	for _, ids := range [][]string{r.exact[typed], r.numbered[idKey(typed)], r.named[handin.Plain(typed)], r.named[surnameFirst(typed)]} {
		if len(ids) == 1 {
			return ids[0], nil
		} else if len(ids) > 1 {
			return "", fmt.Errorf("%q may be %s; write one of those", typed, text.Clip(strings.Join(ids, " or "), 300))
		}
	}
	if typed == "" {
		return "", errors.New("no student is named")
	}
	return "", fmt.Errorf("there is no student %q among the submissions; %s", text.Clip(typed, 200), r.suggest(typed))
}

// suggest also knows a slip in a name, which is only a part of an id.
func (r roster) suggest(typed string) string {
	if text.Nearest(typed, r.ids) == "" {
		names := slices.Sorted(maps.Keys(r.named))
		if name := cmp.Or(text.Nearest(handin.Plain(typed), names), text.Nearest(surnameFirst(typed), names)); name != "" {
			typed = r.named[name][0]
		}
	}
	return text.Suggest(typed, r.ids)
}

func (run *Run) students() (students []handin.Student) {
	for _, row := range run.Rows {
		students = append(students, row.Student)
	}
	return students
}

func (t Terms) ids() (ids []string) {
	for _, e := range t.Exercises {
		ids = append(ids, e.ID)
	}
	return ids
}

// find returns the place of the exercise that a teacher names.
func (t Terms) find(typed string) (int, error) {
	if i := slices.Index(t.ids(), course.IDOf(typed)); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("there is no exercise %q among those graded; %s", text.Clip(typed, 200), text.Suggest(typed, t.ids()))
}
