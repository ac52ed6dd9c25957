package advice

import (
	"regexp"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

// A trace knows lines, and not which loops they are in. That is read from the indentation.
// The patterns serve every language that can trace.
var (
	loopPattern    = text.Pattern(`^\s*(\w+: *)?(for|while|do)\b`)
	countedPattern = text.Pattern(`^\s*(\w+: *)?for\b.*(\bin\b|\brange\b|\+\+|--|[-+]=| : )`)
	ignoredPattern = text.Pattern(`^\s*($|#|//|\{)`)
	// returnPattern matches a line that hands on the result of one call, and so cannot branch.
	returnPattern = text.Pattern(`^\s*((else )?if\b.*[):] *)?return [^(]*\([^(]*$`)
	movePattern   = text.Pattern(`^\s*(\w+) = (\w+);?\s*$`)
)

// A listing has a solution's lines, at the numbers that a trace gives them.
type listing []string

func (st *study) listing() listing {
	return strings.Split("\n"+strings.Join(st.solution.Texts(), "\n"), "\n")
}

func (l listing) at(line int) string {
	if line < 0 || line >= len(l) {
		return ""
	}
	return l[line]
}

// A loop is the lines from its head up to its end, which is not one of them.
type loop struct{ head, end int }

func (l loop) holds(line int) bool { return l.head <= line && line < l.end }

// loops returns them in the order of their heads.
func (l listing) loops() (all []loop) {
	indent := func(line int) int { return len(l[line]) - len(strings.TrimLeft(l[line], " \t")) }
	for head := range l {
		if !loopPattern().MatchString(l[head]) {
			continue
		}
		end, opens := head+1, strings.Count(l[head], "{") > strings.Count(l[head], "}")
		for end < len(l) && (indent(end) > indent(head) || ignoredPattern().MatchString(l[end]) || opens && !strings.Contains(l[end], "}")) {
			end++
		}
		all = append(all, loop{head, end})
	}
	return all
}

// isOpenEnded reports whether a loop runs until a condition fails, and not over a collection or a range.
func (l listing) isOpenEnded(lp loop) bool { return !countedPattern().MatchString(l[lp.head]) }

// feeder finds the line, within an outer loop, that adds to what a loop works through, as to the
// queue of a search. adds is Phrases.Adds. The line is 0 if there is none.
func (l listing) feeder(lp, outer loop, adds *regexp.Regexp) (line int, name string) {
	isWorkedThrough := func(name string) bool {
		// A loop that goes on while its list is too short fills that list.
		return regexp.MustCompile(`\b`+name+`\b`).MatchString(l[lp.head]) &&
			!regexp.MustCompile(`\b`+name+`(\)|\.size\(\)) *(<|!= *[^0 ])`).MatchString(l[lp.head])
	}
	var next []string // that take its place, as one level of a search does the last
	for _, source := range l[outer.head:outer.end] {
		if move := movePattern().FindStringSubmatch(source); move != nil && isWorkedThrough(move[1]) {
			next = append(next, move[2])
		}
	}
	for line := lp.end - 1; line > lp.head; line-- {
		for _, match := range adds.FindAllStringSubmatch(l[line], -1) {
			if name := strings.Join(match[1:], ""); isWorkedThrough(name) || slices.Contains(next, name) {
				return line, name
			}
		}
	}
	return 0, ""
}
