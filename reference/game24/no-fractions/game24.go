package game24

import (
	"errors"
	"slices"
	"strconv"
)

// A term is the exact value top/bottom, with the text that makes it.
type term struct {
	top, bottom int
	text        string
}

// Game24 returns an expression worth 24 that uses each card once.
func Game24(cards []int) (string, error) {
	var terms []term
	for _, card := range cards {
		terms = append(terms, term{card, 1, strconv.Itoa(card)})
	}
	if text, found := solve(terms); found {
		return text, nil
	}
	return "", errors.New("these cards cannot make 24")
}

// solve joins two of the terms in every way, which leaves a smaller puzzle.
func solve(terms []term) (string, bool) {
	if len(terms) == 1 {
		return terms[0].text, terms[0].top == 24*terms[0].bottom
	}
	for j := range terms {
		for i := range j {
			rest := slices.Concat(terms[:i], terms[i+1:j], terms[j+1:])
			for _, joined := range joins(terms[i], terms[j]) {
				if text, found := solve(append(rest, joined)); found {
					return text, true
				}
			}
		}
	}
	return "", false
}

// joins divides only where the result is a whole number.
func joins(x, y term) []term {
	a, b, c, d := x.top, x.bottom, y.top, y.bottom
	terms := []term{
		{a*d + c*b, b * d, "(" + x.text + " + " + y.text + ")"},
		{a*d - c*b, b * d, "(" + x.text + " - " + y.text + ")"},
		{c*b - a*d, b * d, "(" + y.text + " - " + x.text + ")"},
		{a * c, b * d, "(" + x.text + " * " + y.text + ")"},
	}
	if c != 0 && (a*d)%(b*c) == 0 {
		terms = append(terms, term{a * d, b * c, "(" + x.text + " / " + y.text + ")"})
	}
	if a != 0 && (c*b)%(d*a) == 0 {
		terms = append(terms, term{c * b, d * a, "(" + y.text + " / " + x.text + ")"})
	}
	return terms
}
