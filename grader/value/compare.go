package value

import (
	"fmt"
	"math"
	"slices"

	"example.com/etude/grader/text"
)

// A Comparer finds the first place where an answer differs from the wanted one.
// Each of its methods returns that place in words, or "" if the two match.
type Comparer struct {
	Style     Style
	Tolerance float64 // floats match when |got - want| <= Tolerance * max(1, |want|)
}

const itemWidth = 70

func (c Comparer) close(got, want float64) bool {
	if math.IsInf(want, 0) {
		return got == want
	}
	return math.Abs(got-want) <= c.Tolerance*max(1, math.Abs(want)) // false for NaN
}

// Exact compares two values of type t item by item.
func (c Comparer) Exact(got, want any, t *Type) string { return c.Named("result", got, want, t) }

// Named is Exact for a value that has a name of its own.
func (c Comparer) Named(name string, got, want any, t *Type) string {
	path, say := c.differ(Canonical(got, t), Canonical(want, t), t)
	if say == nil {
		return ""
	}
	slices.Reverse(path)
	return spell(name, path) + " " + say()
}

// differ returns the path to a difference, innermost step first, and a function
// that describes it: searches need to know of a difference without that cost.
func (c Comparer) differ(got, want any, t *Type) (path []string, say func() string) {
	got, gotType := Resolve(got, t)
	want, t = Resolve(want, t)
	switch {
	case isNumber(gotType) && isNumber(t): // where a union allows both, 2 is 2.0
		if t.Kind == Float && c.close(toFloat(got), want.(float64)) || t.Kind != Float && compare(got, want) == 0 {
			return nil, nil
		}
	case gotType != t:
	case t.IsSet():
		return nil, c.differSets(got, want, t)
	case t.Kind == Slice || t.Kind == Tuple || t.Kind == Struct:
		return c.differItems(got.([]any), want.([]any), t)
	case t.Kind == Map:
		return c.differEntries(got.([]Entry), want.([]Entry), t)
	case got == want:
		return nil, nil
	case t.Kind == String:
		return nil, func() string { return differing(got.(string), want.(string), quoter(t)) }
	}
	return nil, func() string {
		said := fmt.Sprintf("is %s, not %s", c.Style.Format(got, gotType, itemWidth), c.Style.Format(want, t, itemWidth))
		if got != nil && want != nil && describe(gotType) != describe(t) && (!isNumber(gotType) || t.Kind != Float) { // an int counts as a float
			said += fmt.Sprintf(": %s is not %s", describe(gotType), describe(t))
		} else if overflowed(got, want) {
			said += ": that is the right number cut to 32 bits, as happens when an integer overflows"
		}
		return said
	}
}

// overflowed reports whether got is the low 32 bits of want. From -1 to 1 that may well be chance.
func overflowed(got, want any) bool {
	low, _ := got.(int64)
	whole, _ := want.(int64)
	return (low < -1 || low > 1) && low == int64(int32(whole))
}

func (c Comparer) differSets(got, want any, t *Type) func() string {
	if len(got.([]any)) == len(want.([]any)) {
		if _, fault := c.unmatched(got, want, t); fault == "" {
			return nil
		}
	}
	return func() string {
		item, fault := c.unmatched(got, want, t)
		if fault == missing {
			return "lacks " + c.Style.Format(item, t.Elem, itemWidth)
		}
		return "should not hold " + c.Style.Format(item, t.Elem, itemWidth)
	}
}

func (c Comparer) differItems(got, want []any, t *Type) ([]string, func() string) {
	for i := range min(len(got), len(want)) {
		if path, say := c.differ(got[i], want[i], t.Item(i)); say != nil {
			return append(path, c.Style.step(t, i)), say
		}
	}
	if len(got) == len(want) {
		return nil, nil
	}
	return nil, func() string { return fmt.Sprintf("has %s, not %d", text.Count(len(got), "item"), len(want)) }
}

func (c Comparer) differEntries(got, want []Entry, t *Type) ([]string, func() string) {
	for i := range max(len(got), len(want)) {
		switch {
		case i == len(got) || i < len(want) && compare(got[i].Key, want[i].Key) > 0:
			return []string{c.Style.keyStep(t, want[i].Key)}, func() string { return "is missing" }
		case i == len(want) || compare(got[i].Key, want[i].Key) != 0:
			return []string{c.Style.keyStep(t, got[i].Key)}, func() string { return "should not be there" }
		}
		if path, say := c.differ(got[i].Value, want[i].Value, t.Elem); say != nil {
			return append(path, c.Style.keyStep(t, got[i].Key)), say
		}
	}
	return nil, nil
}

// Unordered compares two lists of type t whose items may come in any order.
func (c Comparer) Unordered(got, want any, t *Type) string {
	item, fault := c.unmatched(Canonical(got, t), Canonical(want, t), t)
	if fault == "" {
		return ""
	}
	return fmt.Sprintf("%s %s (%s given, %d wanted)",
		c.Style.Format(item, t.Elem, itemWidth), fault, text.Count(len(got.([]any)), "item"), len(want.([]any)))
}

// A surplus is what is wrong with how often an item stands in a list.
type surplus string

const (
	missing  surplus = "is missing"
	extra    surplus = "should not be there"
	repeated surplus = "is there too often"
)

// unmatched returns the first item of either list that has no partner in the other.
func (c Comparer) unmatched(got, want any, t *Type) (any, surplus) {
	have, need := Sorted(got), Sorted(want)
	match := func(got, want any) bool { _, say := c.differ(got, want, t.Elem); return say == nil }
	for i := range max(len(have), len(need)) {
		if i < min(len(have), len(need)) && match(have[i], need[i]) {
			continue
		}
		if i < len(have) && !slices.ContainsFunc(need[i:], func(w any) bool { return match(have[i], w) }) {
			if i > 0 && match(have[i], need[i-1]) {
				return have[i], repeated
			}
			return have[i], extra
		}
		// Floats that are close may still sort apart, so look for the item further on.
		j := slices.IndexFunc(have[i:], func(g any) bool { return match(g, need[i]) })
		if j < 0 {
			return need[i], missing
		}
		have[i], have[i+j] = have[i+j], have[i]
	}
	return nil, ""
}
