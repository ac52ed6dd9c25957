package class

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/class/mistake"
	"example.com/etude/grader/text"
)

// This file takes a line of AdjustmentsFile to all students who have made one mistake.

// toGroups stands in edits for the lines that name a group. No student's id is empty.
const toGroups = ""

var groupName = text.Pattern(`(?i)^group[\s:]*([0-9a-f]{10})$`)

// groupIn returns the key of the group that a student cell names, or "".
func groupIn(cell string) string {
	if found := groupName().FindStringSubmatch(cell); found != nil {
		return strings.ToLower(found[1])
	}
	return ""
}

// checkForGroup keeps points out of a group's line: its members may change with any regrade.
func (e edit) checkForGroup() error {
	if e.change() != "" {
		return errors.New("a group takes only a comment; to change points, give each student a line")
	}
	return nil
}

// of returns a student's own lines, and then those for the student's groups.
func (all edits) of(r record) []edit {
	lines := slices.Clone(all[r.ID])
	for i := 0; i < len(r.Works) && len(all[toGroups]) > 0; i++ {
		for _, m := range mistake.Of(r.Works[i].Result) {
			for _, e := range all[toGroups] {
				if e.Exercise = r.Works[i].Result.ID; e.Group == m.Key {
					lines = append(lines, e)
				}
			}
		}
	}
	return lines
}

// emptyGroups describes the lines for groups that have no member.
func (all edits) emptyGroups(rows []Row) (lines []string) {
	for _, e := range all[toGroups] {
		isMember := func(row Row) bool {
			return slices.ContainsFunc(row.Adjustments, func(a Adjustment) bool { return a.Group == e.Group })
		}
		if !slices.ContainsFunc(rows, isMember) {
			lines = append(lines, fmt.Sprintf("group %s: %s", e.Group, text.Brief(e.Comment, 60)))
		}
	}
	return lines
}
