package hidden

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const longest = 200

// Check accepts any expression that uses each card once and is worth exactly 24.
func Check(cards []int, got, _ string) error {
	if len([]rune(got)) > longest {
		return fmt.Errorf("the expression is longer than %d characters", longest)
	}
	for _, c := range got {
		if !strings.ContainsRune("0123456789+-*/() ", c) {
			return fmt.Errorf("%q is not allowed: use only the cards, + - * /, round brackets and spaces", c)
		}
	}
	for _, symbol := range "+-*/()" {
		got = strings.ReplaceAll(got, string(symbol), " "+string(symbol)+" ")
	}
	tokens := strings.Fields(got)
	// Checking the cards first keeps every number in the arithmetic small.
	if err := checkCards(cards, tokens); err != nil {
		return err
	}

	p := parser{tokens: tokens}
	value, err := p.sum()
	switch {
	case err != nil:
		return err
	case p.peek() != "":
		return p.expected("an operator")
	case value.top != 24*value.bottom:
		return fmt.Errorf("the expression is worth %s, not 24", value)
	}
	return nil
}

func checkCards(cards []int, tokens []string) error {
	var left []string
	for _, card := range cards {
		left = append(left, strconv.Itoa(card))
	}
	dealt := slices.Clone(left)
	for _, token := range tokens {
		switch i := slices.Index(left, token); {
		case i >= 0:
			left = slices.Delete(left, i, i+1)
		case slices.Contains(dealt, token):
			return fmt.Errorf("%s is used more often than it was dealt", token)
		case !strings.Contains("+-*/()", token):
			return fmt.Errorf("%s is not one of the cards", token)
		}
	}
	if len(left) > 0 {
		return fmt.Errorf("the card %s is not used", left[0])
	}
	return nil
}

// A fraction is in lowest terms, with a positive bottom.
type fraction struct{ top, bottom int }

func reduce(top, bottom int) fraction {
	a, b := top, bottom
	for b != 0 {
		a, b = b, a%b
	}
	if (a < 0) != (bottom < 0) {
		a = -a
	}
	return fraction{top / a, bottom / a}
}

func (f fraction) String() string {
	if f.bottom == 1 {
		return strconv.Itoa(f.top)
	}
	return fmt.Sprintf("%d/%d", f.top, f.bottom)
}

func apply(a fraction, operator string, b fraction) (fraction, error) {
	switch {
	case operator == "+":
		return reduce(a.top*b.bottom+b.top*a.bottom, a.bottom*b.bottom), nil
	case operator == "-":
		return reduce(a.top*b.bottom-b.top*a.bottom, a.bottom*b.bottom), nil
	case operator == "*":
		return reduce(a.top*b.top, a.bottom*b.bottom), nil
	case b.top == 0:
		return fraction{}, errors.New("the expression divides by zero")
	}
	return reduce(a.top*b.bottom, a.bottom*b.top), nil
}

// A parser works out an expression as it reads the tokens.
type parser struct{ tokens []string }

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) take() string {
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *parser) expected(what string) error {
	if p.peek() == "" {
		return fmt.Errorf("the expression ends where %s should be", what)
	}
	return fmt.Errorf("found '%s' where %s should be", p.peek(), what)
}

func (p *parser) sum() (fraction, error)     { return p.chain(p.product, "+", "-") }
func (p *parser) product() (fraction, error) { return p.chain(p.operand, "*", "/") }

// chain joins parts from left to right for as long as one of the operators follows.
func (p *parser) chain(part func() (fraction, error), operators ...string) (fraction, error) {
	value, err := part()
	for err == nil && slices.Contains(operators, p.peek()) {
		operator := p.take()
		var right fraction
		if right, err = part(); err == nil {
			value, err = apply(value, operator, right)
		}
	}
	return value, err
}

func (p *parser) operand() (fraction, error) {
	if card, err := strconv.Atoi(p.peek()); err == nil {
		p.take()
		return fraction{card, 1}, nil
	}
	if p.peek() != "(" {
		return fraction{}, p.expected("a card or an opening bracket")
	}
	p.take()
	value, err := p.sum()
	if err != nil {
		return value, err
	}
	if p.peek() != ")" {
		return value, p.expected("an operator or a closing bracket")
	}
	p.take()
	return value, nil
}
