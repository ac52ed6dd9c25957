package class

import (
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/class/mistake"
)

// A tally sums up one exercise over the class.
type tally struct {
	Cases  []caseTally `json:"cases"`
	Groups []*group    `json:"groups"`
	Alike  []*likeness `json:"alike"`

	cases  map[[2]string]int
	groups map[string]*group
	shapes likenesses
}

type caseTally struct {
	Group   string `json:"group"`
	Name    string `json:"name"`
	Passed  int    `json:"passed"`
	Failed  int    `json:"failed"`
	Skipped int    `json:"skipped"`
}

// A group is the rows that have made one mistake. Its example is that of its shortest
// member, and it has an exact title and advice only if all members share those.
type group struct {
	grader.Mistake
	Advice   string `json:"advice,omitempty"` // the author's, on a known mistake
	Students []int  `json:"students"`
	Shortest int    `json:"shortest"`

	length int
}

// add counts a row's work. It returns the number of each case's verdict in
// pageVerdicts, in the order of t.Cases.
func (t *tally) add(row int, r record, w work) []int {
	if t.cases == nil {
		t.cases, t.groups = map[[2]string]int{}, map[string]*group{}
	}
	verdicts := make([]int, len(t.Cases))
	for _, c := range w.Result.Cases {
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
	for _, m := range mistake.Of(w.Result) {
		t.join(row, w, m)
	}
	t.shapes.add(row, r, w)
	return verdicts
}

func (t *tally) join(row int, w work, m grader.Mistake) {
	advice, length := "", 0
	if i := slices.IndexFunc(w.Result.Advice, func(a grader.Advice) bool { return a.Kind == grader.KnownMistake }); i >= 0 && len(w.Result.Mistakes) <= 1 {
		advice = w.Result.Advice[i].Text
	}
	for _, file := range w.files() {
		length += len(file.Text)
	}
	g := t.groups[m.Key]
	if g == nil {
		g = &group{Mistake: m, Advice: advice, Shortest: row, length: length}
		t.groups[m.Key], t.Groups = g, append(t.Groups, g)
	}
	if g.Students = append(g.Students, row); length < g.length {
		g.Shortest, g.length, g.Example = row, length, m.Example
	}
	if g.Exact != m.Exact {
		g.Exact = ""
	}
	if g.Advice != advice {
		g.Advice = ""
	}
}
