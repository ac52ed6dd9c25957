package class

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/cache"
)

const (
	// minOwnTokens is how much longer than the stub a solution must be, for it to mean
	// something that another is like it. That is about twelve lines.
	minOwnTokens = 80
	// Hand-ins are rare if at most so many are alike, or one in rareShare, but never past maxAlike.
	fewAlike, rareShare, maxAlike = 3, 50, 10
)

// shapeOf stands for a solution without its names, comments and layout. It is empty
// for one that is too short to tell of.
func shapeOf(s grader.Submission) string {
	syntax := s.Lang().Reading.Syntax
	var tokens []string
	for _, file := range s.Files {
		tokens = append(tokens, syntax.Shape(file.Text)...)
	}
	own := len(tokens)
	for _, stub := range s.Stubs() {
		if own >= minOwnTokens {
			own -= len(syntax.Shape(stub.Text))
		}
	}
	if own < minOwnTokens {
		return ""
	}
	return cache.Key(s.Language, strings.Join(tokens, " "))
}

// A likeness is the rows whose solutions to an exercise have one shape.
type likeness struct {
	Students []int `json:"students"`
	// Identical says that names, comments and layout are the same too.
	Identical bool `json:"identical"`

	text    string
	handins map[string]bool // the members of a team have one
}

// likenesses gathers an exercise's solutions by their shapes.
type likenesses struct {
	shapes map[string]*likeness
	long   int
}

func (l *likenesses) add(row int, r record, w work) {
	if w.Shape == "" {
		return
	} else if l.shapes == nil {
		l.shapes = map[string]*likeness{}
	}
	text := cache.Key(w.Source, w.Others)
	if l.shapes[w.Shape] == nil {
		l.shapes[w.Shape] = &likeness{Identical: true, text: text, handins: map[string]bool{}}
	}
	alike := l.shapes[w.Shape]
	alike.Students, alike.Identical = append(alike.Students, row), alike.Identical && alike.text == text
	alike.handins[cmp.Or(r.Team, r.ID)] = true
	l.long++
}

// rare returns those that several hand-ins share, but not so many as a usual solution has.
func (l *likenesses) rare() []*likeness {
	most := min(max(fewAlike, l.long/rareShare), maxAlike)
	found := slices.DeleteFunc(slices.Collect(maps.Values(l.shapes)), func(alike *likeness) bool {
		return len(alike.handins) < 2 || len(alike.handins) > most
	})
	slices.SortFunc(found, func(a, b *likeness) int { return a.Students[0] - b.Students[0] })
	return found
}
