package mistake

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/value"
)

// A comparer says how an answer stands to the right one.
type comparer struct {
	style     value.Style
	unordered bool // the order of the answer's items does not count
}

// A factList gathers those sentences about a noun that hold.
type factList struct {
	noun string
	list []fact
}

func (f *factList) add(holds, exact bool, words string) {
	if holds {
		f.list = append(f.list, fact{f.noun + " " + words, exact})
	}
}

func isSame(a, b any) bool { return reflect.DeepEqual(a, b) }

// compare returns sentences about a noun, the most telling first. Some hold of a right
// answer too, as that a palindrome is reversed.
func (c comparer) compare(noun string, got, want any, t *value.Type) []fact {
	got, gotType := value.Resolve(got, t)
	want, t = value.Resolve(want, t)
	if a, b := number(got), number(want); a != nil && b != nil {
		return numberFacts(noun, a, b, t.Kind == value.Float)
	} else if gotType != t {
		return nil
	}
	switch got := got.(type) {
	case bool:
		f := factList{noun: noun}
		f.add(got != want, true, "is the opposite")
		return f.list
	case string:
		return textFacts(noun, got, want.(string))
	case []value.Entry:
		return c.mapFacts(noun, got, want.([]value.Entry), t)
	case []any:
		if t.Kind == value.Slice {
			return c.listFacts(noun, got, want.([]any), t)
		}
		return c.fieldFacts(noun, got, want.([]any), t)
	}
	return nil
}

// number returns nil for what is no finite number.
func number(v any) *big.Rat {
	switch v := v.(type) {
	case int64:
		return big.NewRat(v, 1)
	case *big.Int:
		return new(big.Rat).SetInt(v)
	case float64:
		return new(big.Rat).SetFloat64(v)
	}
	return nil
}

func numberFacts(noun string, got, want *big.Rat, isFloat bool) []fact {
	f := factList{noun: noun}
	direction := map[int]string{-1: "too low", 1: "too high"}[got.Cmp(want)]
	gap := new(big.Rat).Sub(got, want)
	f.add(direction != "" && gap.IsInt() && gap.Num().BitLen() < 32, true, "is "+gap.Abs(gap).RatString()+" "+direction)
	f.add(new(big.Rat).Neg(got).Cmp(want) == 0, true, "has the wrong sign")
	f.add(new(big.Rat).Add(want, want).Cmp(got) == 0, true, "is twice the right one")
	f.add(new(big.Rat).Add(got, got).Cmp(want) == 0, true, "is half the right one")
	if isFloat {
		a, _ := got.Float64()
		b, _ := want.Float64()
		f.add(a == math.Floor(b), true, "is rounded down")
		f.add(a == math.Trunc(b), true, "has lost its fraction")
		f.add(a == math.RoundToEven(b) || a == math.Round(b), true, "is rounded to a whole number")
	}
	f.add(direction != "", false, "is "+direction)
	return f.list
}

func textFacts(noun, got, want string) []fact {
	a, b := strings.TrimSpace(got), strings.TrimSpace(want)
	if len(a) < 40 && len(b) < 40 && !strings.ContainsAny(a+b, "/eEpPxX") { // plain decimals alone
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		if x != nil && y != nil && x.Cmp(y) != 0 {
			return numberFacts(noun, x, y, strings.Contains(b, "."))
		}
	}
	f := factList{noun: noun}
	if got == want {
		return nil
	}
	squeezed := func(s string) string { return strings.Join(strings.Fields(s), "") }
	f.add(squeezed(a) == squeezed(b), true, "differs only in its spaces or line ends")
	f.add(a != b && strings.EqualFold(a, b), true, "differs only in letter case")
	if a == b || a == "" || b == "" {
		return f.list
	}
	f.add(strings.HasSuffix(a, b), true, "has extra text before the right one")
	f.add(strings.HasPrefix(a, b), true, "has extra text after the right one")
	f.add(strings.HasPrefix(b, a), false, "is cut short")
	f.add(strings.HasSuffix(b, a), false, "lacks its start")
	f.add(isSame(slices.Sorted(strings.FieldsSeq(a)), slices.Sorted(strings.FieldsSeq(b))), false, "has the right words in the wrong order")
	return f.list
}

// tallyOf counts each item of a list.
func tallyOf(items []any, t *value.Type) map[string]int {
	tally := make(map[string]int, len(items))
	for _, item := range items {
		tally[string(value.Encode(item, t.Elem))]++
	}
	return tally
}

// holdsAll reports whether a tally has each item of another, as often at least.
func holdsAll(tally, other map[string]int) bool {
	for item, n := range other {
		if tally[item] < n {
			return false
		}
	}
	return true
}

func (c comparer) listFacts(noun string, got, want []any, t *value.Type) []fact {
	f := factList{noun: noun}
	has, needs := tallyOf(got, t), tallyOf(want, t)
	equal := func(a, b []any) bool { return slices.EqualFunc(a, b, isSame) }
	if ordered := !c.unordered && !t.IsSet(); ordered {
		f.add(equal(lists.Reversed(got), want), true, "is reversed")
		f.add(equal(got, want[:max(0, len(want)-1)]), true, "lacks the last item")
		f.add(equal(got, want[min(1, len(want)):]), true, "lacks the first item")
		f.add(len(got) > 0 && equal(got[:len(got)-1], want), false, "has one item too many at the end")
		f.add(len(got) > 0 && equal(got[1:], want), false, "has one item too many at the start")
		f.add(maps.Equal(has, needs) && !equal(got, want), false, "has the right items in the wrong order")
		if len(got) == len(want) && !maps.Equal(has, needs) {
			f.list = append(f.list, c.itemFacts(noun+" has an item that", got, want, t.Elem)...)
		}
	}
	f.add(len(got) > len(want) && len(has) == len(needs) && holdsAll(has, needs), false, "repeats items")
	f.add(len(got) < len(want) && holdsAll(needs, has), false, "lacks items")
	f.add(len(got) > len(want) && holdsAll(has, needs), false, "has extra items")
	f.add(len(got) < len(want), false, "is too short")
	f.add(len(got) > len(want), false, "is too long")
	return f.list
}

// itemFacts returns what is true of each item that differs from its counterpart.
func (c comparer) itemFacts(noun string, got, want []any, t *value.Type) (shared []fact) {
	seen := false
	for i := 0; i < len(got) && (!seen || len(shared) > 0); i++ {
		if isSame(got[i], want[i]) {
			continue
		}
		own := comparer{style: c.style}.compare(noun, got[i], want[i], t)
		for n := range own {
			own[n].exact = false // they do not say which items
		}
		if !seen {
			seen, shared = true, own
		} else {
			shared = lists.Shared(shared, own)
		}
	}
	return shared
}

func (c comparer) mapFacts(noun string, got, want []value.Entry, t *value.Type) []fact {
	byKey := func(entries []value.Entry) (values map[string]any, keys map[string]int) {
		values, keys = map[string]any{}, map[string]int{}
		for _, entry := range entries {
			key := string(value.Encode(entry.Key, t.Key))
			values[key], keys[key] = entry.Value, 1
		}
		return values, keys
	}
	gotValues, has := byKey(got)
	wantValues, needs := byKey(want)
	f := factList{noun: noun}
	f.add(!holdsAll(has, needs) && holdsAll(needs, has), false, "lacks keys")
	f.add(!holdsAll(needs, has) && holdsAll(has, needs), false, "has extra keys")
	if !maps.Equal(has, needs) {
		f.add(true, false, "has the wrong keys")
		return f.list
	}
	var a, b []any
	for _, key := range slices.Sorted(maps.Keys(has)) {
		a, b = append(a, gotValues[key]), append(b, wantValues[key])
	}
	f.list = c.itemFacts(noun+" has a value that", a, b, t.Elem)
	f.add(!isSame(a, b), false, "has the right keys with wrong values")
	return f.list
}

// fieldFacts describes a tuple or a struct, of which one field alone may be wrong.
func (c comparer) fieldFacts(noun string, got, want []any, t *value.Type) []fact {
	f := factList{noun: noun}
	f.add(len(got) == 2 && isSame(lists.Reversed(got), want), true, "has its two parts swapped")
	var differing []int
	for i := range got {
		if !isSame(got[i], want[i]) {
			differing = append(differing, i)
		}
	}
	if len(differing) != 1 {
		return f.list
	}
	i := differing[0]
	name := t.Fields[i].Name
	if name == "" {
		name = fmt.Sprint("part ", i+1)
	}
	name = noun + "'s " + name
	return append(append(f.list, comparer{style: c.style}.compare(name, got[i], want[i], t.Item(i))...), fact{name + " alone is wrong", false})
}
