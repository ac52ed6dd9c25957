package class

import (
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/text"
)

// A tally sums up one exercise over the class.
type tally struct {
	Cases    []caseTally `json:"cases"`
	Mistakes []mistake   `json:"mistakes"`

	cases    map[[2]string]int
	mistakes map[string]int
}

type caseTally struct {
	Group   string `json:"group"`
	Name    string `json:"name"`
	Passed  int    `json:"passed"`
	Failed  int    `json:"failed"`
	Skipped int    `json:"skipped"`
}

// A mistake is one way to go wrong, and the rows that went that way.
type mistake struct {
	Verdict  grader.Verdict `json:"verdict"`
	Text     string         `json:"text"`
	Students []int          `json:"students"`
}

// add counts a row's result. It returns the number of each case's verdict in
// pageVerdicts, in the order of t.Cases.
func (t *tally) add(row int, r grader.Result) []int {
	if t.cases == nil {
		t.cases, t.mistakes = map[[2]string]int{}, map[string]int{}
	}
	verdicts := make([]int, len(t.Cases))
	for _, c := range r.Cases {
		i, ok := t.cases[[2]string{c.Group, c.Name}]
		if !ok {
			i, t.cases[[2]string{c.Group, c.Name}] = len(t.Cases), len(t.Cases)
			t.Cases, verdicts = append(t.Cases, caseTally{Group: c.Group, Name: c.Name}), append(verdicts, 0)
		}
		switch verdicts[i] = max(0, slices.Index(pageVerdicts, c.Verdict)); c.Verdict {
		case grader.Pass:
			t.Cases[i].Passed++
		case grader.Skipped:
			t.Cases[i].Skipped++
		default:
			t.Cases[i].Failed++
		}
	}
	if key, description := mistakeOf(r); key != "" {
		if _, ok := t.mistakes[key]; !ok {
			t.mistakes[key], t.Mistakes = len(t.Mistakes), append(t.Mistakes, mistake{Verdict: r.Verdict, Text: text.Clip(description, 400)})
		}
		m := &t.Mistakes[t.mistakes[key]]
		m.Students = append(m.Students, row)
	}
	return verdicts
}

// mistakeOf returns a key that is the same for two students who made the same
// mistake, or "" where there is none to speak of.
func mistakeOf(r grader.Result) (key, description string) {
	if i := slices.IndexFunc(r.Advice, func(a grader.Advice) bool { return a.Kind == grader.KnownMistake }); i >= 0 {
		return cache.Key("known", r.Advice[i].Text), r.Advice[i].Text
	}
	if len(r.Faults) > 0 { // without its line, which differs from one student to the next
		first, _, _ := strings.Cut(r.Faults[0].Text, "\n")
		return cache.Key("fault", r.Verdict, first), first
	}
	var groups []string
	names := map[string][]string{}
	for _, c := range r.Cases {
		if !c.Failed() {
			continue
		}
		if names[c.Group] == nil {
			groups = append(groups, c.Group)
		}
		names[c.Group] = append(names[c.Group], c.Name)
	}
	if len(groups) == 0 {
		return "", ""
	}
	const named = 3
	for i, group := range groups {
		groups[i] = group + ": " + strings.Join(names[group][:min(len(names[group]), named)], ", ")
		if more := len(names[group]) - named; more > 0 {
			groups[i] += fmt.Sprintf(" and %d more", more)
		}
	}
	return cache.Key("cases", r.Verdict, names), "Fails " + strings.Join(groups, "; ")
}
