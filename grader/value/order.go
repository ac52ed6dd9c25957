package value

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// Sorted returns the items of a canonical list in a fixed order.
func Sorted(list any) []any { return slices.SortedFunc(slices.Values(list.([]any)), compare) }

func compareKeys(a, b Entry) int { return compare(a.Key, b.Key) }

// Canonical returns v with its dicts sorted, since their order does not count in an answer.
func Canonical(v any, t *Type) any {
	if !t.Has(func(part *Type) bool { return part.Name == AnyName || part.Python && part.Kind == Map }) {
		return v
	}
	return sortDicts(v)
}

func sortDicts(v any) any {
	switch v := v.(type) {
	case Variant:
		return Variant{v.Index, sortDicts(v.Value)}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = sortDicts(item)
		}
		return items
	case []Entry:
		entries := make([]Entry, len(v))
		for i, entry := range v {
			entries[i] = Entry{entry.Key, sortDicts(entry.Value)}
		}
		slices.SortFunc(entries, compareKeys)
		return entries
	}
	return v
}

// compare puts the canonical values of any one type in an order.
func compare(a, b any) int {
	if a == nil || b == nil {
		return rank(a != nil) - rank(b != nil)
	}
	switch a := a.(type) {
	case bool:
		return rank(a) - rank(b.(bool))
	case string:
		return strings.Compare(a, b.(string))
	case Variant:
		if order := a.rank() - b.(Variant).rank(); order != 0 {
			return order
		}
		return compare(a.Value, b.(Variant).Value)
	case []any:
		return slices.CompareFunc(a, b.([]any), compare)
	case []Entry:
		return slices.CompareFunc(a, b.([]Entry), func(x, y Entry) int {
			return cmp.Or(compare(x.Key, y.Key), compare(x.Value, y.Value))
		})
	}
	return compareNumbers(a, b)
}

// rank sorts the options of a union, with the numbers together.
func (v Variant) rank() int {
	switch v.Value.(type) {
	case int64, *big.Int, float64:
		return -1
	}
	return v.Index
}

func compareNumbers(a, b any) int {
	switch a := a.(type) {
	case int64:
		if b, ok := b.(int64); ok {
			return cmp.Compare(a, b)
		}
	case *big.Int:
		if b, ok := b.(*big.Int); ok {
			return a.Cmp(b)
		}
	case float64:
		if b, ok := b.(float64); ok {
			return cmp.Compare(a, b)
		}
	}
	// Rounding keeps the order, but can make two integers equal.
	if order := cmp.Compare(toFloat(a), toFloat(b)); order != 0 {
		return order
	}
	return toExact(a).Cmp(toExact(b))
}

func toFloat(number any) float64 {
	switch n := number.(type) {
	case int64:
		return float64(n)
	case *big.Int:
		f, _ := n.Float64()
		return f
	}
	return number.(float64)
}

func toExact(number any) *big.Float {
	switch n := number.(type) {
	case int64:
		return new(big.Float).SetInt64(n)
	case *big.Int:
		return new(big.Float).SetInt(n)
	}
	return big.NewFloat(number.(float64))
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}
