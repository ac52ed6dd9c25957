package course

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

// An Assignment is a set of exercises that are handed out and graded together.
type Assignment struct {
	Name      string   `toml:"-"`
	Title     string   `toml:"title,omitempty"` // as a gradebook has it
	Exercises []string `toml:"exercises"`
	// AllowTests says that its exercises count even if a solution could forge their results.
	AllowTests bool `toml:"allow_tests,omitempty"`
}

func (c *Course) checkAssignments() error {
	names := slices.Sorted(maps.Keys(c.Assignments))
	for _, name := range names {
		key, exercises := "assignment."+text.Line(name), c.Assignments[name].Exercises
		if strings.TrimSpace(name) == "" {
			return errors.New("an assignment has no name; write it as in [assignment.week1]")
		} else if other := c.assignmentName(name); other != name {
			return fmt.Errorf("%s: only letter case tells it from assignment.%s; rename one", key, text.Line(other))
		} else if len(exercises) == 0 {
			return fmt.Errorf(`%s: exercises is missing; add exercises = ["ID", ...]`, key)
		} else if err := chooseEach(exercises, key+".exercises", c.IDs); err != nil {
			return err
		}
	}
	return nil
}

// assignmentName returns the first name that was typed in any letter case, or "".
func (m Manifest) assignmentName(typed string) string {
	for _, name := range slices.Sorted(maps.Keys(m.Assignments)) {
		if strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(typed)) {
			return name
		}
	}
	return ""
}

// Assignment finds an assignment. A mistyped name gets a suggestion.
func (m Manifest) Assignment(typed string) (Assignment, error) {
	name := m.assignmentName(typed)
	a, ok := m.Assignments[name]
	if len(m.Assignments) == 0 {
		return a, fmt.Errorf("there is no assignment %q, as %s has no table [assignment.NAME]", typed, ManifestPath)
	} else if !ok {
		return a, fmt.Errorf("there is no assignment %q; %s", typed, text.Suggest(typed, slices.Sorted(maps.Keys(m.Assignments))))
	}
	a.Name = name
	return a, nil
}

// Only returns the manifest of a course that has just these exercises, and the
// assignments that need no others.
func (m Manifest) Only(ids ...string) Manifest {
	m.Order, m.Assignments = ids, maps.Clone(m.Assignments)
	maps.DeleteFunc(m.Assignments, func(_ string, a Assignment) bool {
		return slices.ContainsFunc(a.Exercises, func(id string) bool { return !slices.Contains(ids, id) })
	})
	return m
}

// WithAssignmentsOf returns the manifest with those of an older one's assignments that it lacks.
func (m Manifest) WithAssignmentsOf(old Manifest) Manifest {
	all := map[string]Assignment{}
	maps.Copy(all, old.Assignments)
	maps.DeleteFunc(all, func(name string, _ Assignment) bool { return m.assignmentName(name) != "" })
	maps.Copy(all, m.Assignments)
	m.Assignments = all
	return m.Only(m.Order...)
}
