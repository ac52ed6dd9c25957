package advice

import (
	"math/bits"
	"slices"
	"strings"

	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// This file shrinks an input as Hypothesis does: it edits the generator's random choices
// and its size, and never the input, which therefore stays one that the generator can make.

// floats is the bound of a choice that is a float.
const floats = 1 << 53

// editChoices makes the input short, and then its values simple.
func (s *search) editChoices() {
	if s.found() && s.err == nil {
		c := s.best().Case
		var again course.Case
		if least, _ := cases.Sizes(s.exercise, s.function); c.Size >= least {
			again, s.choices, s.err = s.explorer.Draw(s.ctx, s.function, c.Size, value.Replay{Seed: s.explorer.SeedOf(c)})
		}
		if !strings.HasPrefix(again.Inputs(), c.Inputs()) { // it was written, and not generated
			s.choices = nil
		}
	}
	s.within(25, s.shorten)
	// One find makes another likely, so only a search that gets somewhere goes on.
	for round, before := 0, -1; round < 2 && before < len(s.failures); round++ {
		before = len(s.failures)
		if s.within(60, s.wander); before < len(s.failures) {
			s.within(10, s.shorten)
		}
	}
	s.within(20, s.simplify)
}

// draw returns what the generator makes of some choices. Where they run out, it makes random ones.
func (s *search) draw(size int, choices []run.Choice) (c course.Case, made []run.Choice) {
	if s.exhausted() {
		return c, nil
	}
	source := value.Replay{Seed: s.random.Int64()}
	for _, choice := range choices {
		source.Choices = append(source.Choices, choice.Value)
	}
	c, made, s.err = s.explorer.Draw(s.ctx, s.function, size, source)
	return c, made
}

// tryChoices is try for the input that some choices make. It also returns how many were used.
func (s *search) tryChoices(size int, choices []run.Choice, order func(a, b cases.Measure) int) (kept bool, used int) {
	c, made := s.draw(size, choices)
	if kept = s.try(c, order); kept {
		s.choices = made
	}
	return kept, len(made)
}

func (s *search) size() int { return s.best().Case.Size }

// with returns the choices, of which one has another value.
func with(choices []run.Choice, i int, value uint64) []run.Choice {
	choices = slices.Clone(choices)
	choices[i].Value = value
	return choices
}

func without(choices []run.Choice, from, count int) []run.Choice {
	return slices.Concat(choices[:from], choices[min(len(choices), from+count):])
}

// shorten tries smaller sizes, and edits that leave fewer items, until none works.
func (s *search) shorten() {
	for shorter := s.found(); shorter && !s.exhausted(); {
		shorter = s.lowerSize() || s.dropChoices()
	}
}

func (s *search) lowerSize() bool {
	least, _ := cases.Sizes(s.exercise, s.function)
	for by := s.size() - least; by > 0; by /= 2 {
		if s.tryShorter(s.size()-by, s.choices, 0) {
			return true
		}
	}
	return false
}

// dropChoices changes each choice that may be a length, and leaves out each short run.
func (s *search) dropChoices() bool {
	for i, choice := range s.choices {
		for _, other := range []uint64{choice.Value - 1, choice.Value + 1} {
			if other < choice.Bound && choice.Bound < floats && s.tryShorter(s.size(), with(s.choices, i, other), i+1) {
				return true
			}
		}
		for count := 1; count <= 3 && !s.exhausted(); count++ {
			if kept, _ := s.tryChoices(s.size(), without(s.choices, i, count), cases.Measure.CompareLength); kept {
				return true
			}
		}
		if s.exhausted() {
			break
		}
	}
	return false
}

// tryShorter tries choices of which the generator may use fewer. It drops the last ones
// by itself, but those that matter may be there, so as many are left out at other places.
func (s *search) tryShorter(size int, choices []run.Choice, from int) bool {
	const places = 16
	kept, used := s.tryChoices(size, choices, cases.Measure.CompareLength)
	for at := from; !kept && at < used && used < len(choices) && !s.exhausted(); at += 1 + used/places {
		kept, _ = s.tryChoices(size, without(choices, at, len(choices)-used), cases.Measure.CompareLength)
	}
	return kept || s.dropColumn(size, choices, len(choices)-used)
}

// dropColumn takes the last choices for so many rows, as of a grid or of lists side by
// side, and leaves out one at the same place in each.
func (s *search) dropColumn(size int, choices []run.Choice, rows int) bool {
	const widths, columns = 2, 6
	if rows < 2 {
		return false
	}
	for width := len(choices) / rows; width > max(1, len(choices)/rows-widths); width-- {
		for column := 0; column < width && !s.exhausted(); column += 1 + width/columns {
			rest := choices
			for row := range rows {
				rest = without(rest, len(choices)-1-column-row*width, 1)
			}
			if kept, _ := s.tryChoices(size, rest, cases.Measure.CompareLength); kept {
				return true
			}
		}
	}
	return false
}

// wander tries fresh inputs and random edits, for as long as they give shorter ones that are
// new. That gets past a failure which no one edit makes smaller, and finds a rare one.
func (s *search) wander() {
	const patience, largest = 150, 20
	least, most := cases.Sizes(s.exercise, s.function)
	for idle := 0; idle < patience*effort && !s.exhausted(); idle++ {
		size, tried := least+s.random.IntN(min(most, largest)-least+1), len(s.tried)
		var choices []run.Choice
		if s.found() {
			// Half of the time near the size, where a failure is likeliest. One above may give fewer items too.
			if size = s.random.IntN(s.size() + 1); s.random.IntN(2) == 0 {
				size = s.size() + 1 - s.random.IntN(4)
			}
			if size = max(least, min(most, size)); s.random.IntN(3) == 0 {
				choices = s.mutate(s.choices)
			}
		}
		if s.tryChoices(size, choices, cases.Measure.CompareLength); len(s.tried) > tried {
			idle = 0
		}
	}
}

// mutate makes a few random edits.
func (s *search) mutate(choices []run.Choice) []run.Choice {
	for range 1 + s.random.IntN(4) {
		if len(choices) == 0 {
			break
		}
		i, j := s.random.IntN(len(choices)), s.random.IntN(len(choices))
		switch choice := choices[i]; s.random.IntN(6) {
		case 0:
			choices = with(choices, i, choice.Value/2)
		case 1:
			choices = with(choices, i, choices[j].Value)
		case 2:
			choices = with(choices, i, s.random.Uint64N(max(1, choice.Bound)))
		default:
			choices = without(choices, i, 1+s.random.IntN(3))
		}
	}
	return choices
}

// simplify moves each choice as near to 0 as it can, or else by a step or two either way,
// since the simplest value may come of a choice in the middle.
func (s *search) simplify() {
	for before := -1; s.found() && before < len(s.failures); {
		before = len(s.failures)
		for i := 0; i < len(s.choices) && !s.exhausted(); {
			if !s.simplifyChoice(i) {
				i++
			}
		}
	}
}

func (s *search) simplifyChoice(i int) bool {
	choice := s.choices[i]
	for _, other := range simplerThan(choice) {
		one, all := with(s.choices, i, other), slices.Clone(s.choices)
		for j := range all { // a failure often rests on two values being equal
			if all[j].Value == choice.Value && (all[j].Bound == choice.Bound || choice.Value > 2) {
				all[j].Value = other
			}
		}
		for _, edited := range slices.CompactFunc([][]run.Choice{one, all}, slices.Equal) {
			if kept, _ := s.tryChoices(s.size(), edited, cases.Measure.Compare); kept {
				return true
			}
		}
	}
	return false
}

// simplerThan returns the values to try for a choice, the boldest first.
func simplerThan(choice run.Choice) (values []uint64) {
	v, middle := choice.Value, (choice.Bound-1)/2
	if choice.Bound == floats { // only round ones are easier to read
		values = []uint64{0, floats / 2, floats / 4, floats / 4 * 3, v &^ (floats/16 - 1)}
	} else {
		values = []uint64{0, 1, 2, middle, v >> (bits.Len64(v) / 2), v / 2, v - v/4, v - 1, v + 1, v/2 + middle/2}
	}
	var fit []uint64
	for _, other := range values {
		if other != v && other <= choice.Bound-1 && !slices.Contains(fit, other) {
			fit = append(fit, other)
		}
	}
	return fit
}
