package value

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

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
func (c Comparer) Exact(got, want any, t *Type) string {
	path, say := c.differ(got, want, t)
	if say == nil {
		return ""
	}
	slices.Reverse(path)
	return spell(path) + " " + say()
}

// differ returns the path to a difference, innermost step first, and a function
// that describes it: searches need to know of a difference without that cost.
func (c Comparer) differ(got, want any, t *Type) (path []string, say func() string) {
	if t.Kind == Pointer && got != nil && want != nil {
		t = t.Elem
	}
	switch t.Kind {
	case Slice, Tuple, Struct:
		return c.differItems(got.([]any), want.([]any), t)
	case Map:
		return c.differEntries(got.([]Entry), want.([]Entry), t)
	case Pointer:
		if got == nil && want == nil {
			return nil, nil
		}
	case Float:
		if c.close(got.(float64), want.(float64)) {
			return nil, nil
		}
	case String:
		if got != want {
			return nil, func() string { return differing(got.(string), want.(string)) }
		}
		fallthrough
	default:
		if compare(got, want) == 0 {
			return nil, nil
		}
	}
	return nil, func() string {
		return fmt.Sprintf("is %s, not %s", c.Style.Format(got, t, itemWidth), c.Style.Format(want, t, itemWidth))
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
		case i == len(want) || got[i].Key != want[i].Key:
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
	have, need := Sorted(got), Sorted(want)
	match := func(got, want any) bool { _, say := c.differ(got, want, t.Elem); return say == nil }
	report := func(item any, fault string) string {
		return fmt.Sprintf("%s %s (%s given, %d wanted)",
			c.Style.Format(item, t.Elem, itemWidth), fault, text.Count(len(have), "item"), len(need))
	}
	for i := range max(len(have), len(need)) {
		if i < min(len(have), len(need)) && match(have[i], need[i]) {
			continue
		}
		if i < len(have) && !slices.ContainsFunc(need[i:], func(w any) bool { return match(have[i], w) }) {
			if i > 0 && match(have[i], need[i-1]) {
				return report(have[i], "is there too often")
			}
			return report(have[i], "should not be there")
		}
		// Floats that are close may still sort apart, so look for the item further on.
		j := slices.IndexFunc(have[i:], func(g any) bool { return match(g, need[i]) })
		if j < 0 {
			return report(need[i], "is missing")
		}
		have[i], have[i+j] = have[i+j], have[i]
	}
	return ""
}

// Sorted returns the items of a list in a fixed order.
func Sorted(list any) []any { return slices.SortedFunc(slices.Values(list.([]any)), compare) }

// compare puts the values of any one type in an order.
func compare(a, b any) int {
	if a == nil || b == nil {
		return rank(a != nil) - rank(b != nil)
	}
	switch a := a.(type) {
	case bool:
		return rank(a) - rank(b.(bool))
	case int64:
		return cmp.Compare(a, b.(int64))
	case float64:
		return cmp.Compare(a, b.(float64))
	case string:
		return strings.Compare(a, b.(string))
	case *big.Int:
		return a.Cmp(b.(*big.Int))
	case []Entry:
		return slices.CompareFunc(a, b.([]Entry), func(x, y Entry) int {
			return cmp.Or(compare(x.Key, y.Key), compare(x.Value, y.Value))
		})
	}
	return slices.CompareFunc(a.([]any), b.([]any), compare)
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}
