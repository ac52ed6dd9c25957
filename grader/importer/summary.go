package importer

import (
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

// A Summary tells what an import has added, and what it has left out.
type Summary struct {
	started  string
	outcomes []outcome
}

// AddedNothing reports whether every exercise was left out.
func (s Summary) AddedNothing() bool {
	return !slices.ContainsFunc(s.outcomes, func(o outcome) bool { return o.err == nil })
}

func (s Summary) String() string {
	if len(s.outcomes) == 0 {
		return ""
	}
	var exercises, parts, notes list
	added, verified := 0, 0
	for _, o := range s.outcomes {
		if o.err != nil {
			exercises.add("", o.id, o.err.Error())
			continue
		}
		if added++; o.exercise.verified {
			verified++
		}
		for _, omission := range o.exercise.LeftOut {
			parts.add(o.id+": ", omission.What, omission.Why)
		}
		for _, note := range o.exercise.Notes {
			notes.add("", o.id, note)
		}
	}
	told := parts.text("Parts left out") + exercises.text("Exercises left out") + notes.text("To look at")
	if added == 0 {
		return text.Safe(told + "Nothing was imported.\n")
	}
	told += fmt.Sprintf("%sImported %d of %s; %d verified.\n", s.started, added, text.Count(len(s.outcomes), "exercise"), verified)
	return text.Safe(told + "`etude` starts on them as a student would, and `etude verify` checks them after an edit.\n")
}

// A list holds names with a remark on each. Those with the same remark share an item.
type list []listItem

type listItem struct {
	prefix, remark string
	names          []string
}

func (l *list) add(prefix, name, remark string) {
	if i := slices.IndexFunc(*l, func(item listItem) bool { return item.prefix == prefix && item.remark == remark }); i >= 0 {
		(*l)[i].names = append((*l)[i].names, name)
	} else {
		*l = append(*l, listItem{prefix, remark, []string{name}})
	}
}

func (l list) text(heading string) string {
	if len(l) == 0 {
		return ""
	}
	told := heading + ":\n"
	for _, item := range l {
		remark := strings.ReplaceAll(text.Clip(strings.TrimSpace(item.remark), 600), "\n", "\n      ")
		told += "  · " + item.prefix + text.Line(strings.Join(item.names, ", ")) + ": " + remark + "\n"
	}
	return told + "\n"
}
