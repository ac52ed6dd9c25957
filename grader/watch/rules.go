package watch

import (
	"strconv"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
)

// rulesNote returns a paragraph of Markdown for the exercise's rules, and one for each group's.
func rulesNote(e *course.Exercise, language string) (note string) {
	list := func(words []string, conjunction string) string {
		var named []string
		for _, word := range words {
			switch {
			case word == lang.Loop:
				named = append(named, "a loop")
			case word == lang.Recursion:
				named = append(named, word)
			case e.Meaning(word, language) != nil: // any other is for another language
				named = append(named, "`"+word+"`")
			}
		}
		if last := len(named) - 1; last > 0 {
			return strings.Join(named[:last], ", ") + conjunction + named[last]
		}
		return strings.Join(named, "")
	}
	sentences := func(rules course.Rules) (written string) {
		if required := list(rules.Require, " and "); required != "" {
			written += " Use " + required + "."
		}
		if forbidden := list(rules.Forbid, " or "); forbidden != "" {
			written += " Do not use " + forbidden + "."
		}
		return written
	}
	general, groups := sentences(e.Rules), map[string][]string{} // by their rules
	var order []string
	for _, group := range e.Groups {
		if rules := sentences(group.Rules); rules != "" {
			if groups[rules] = append(groups[rules], strconv.Quote(group.Name)); len(groups[rules]) == 1 {
				order = append(order, rules)
			}
		}
	}
	for _, rules := range order {
		if len(groups[rules]) == len(e.Groups) {
			general += rules
		} else {
			note += "For " + strings.Join(groups[rules], ", ") + ":" + rules + "\n\n"
		}
	}
	if general != "" {
		note = strings.TrimSpace(general) + "\n\n" + note
	}
	return note
}
