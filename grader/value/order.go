package value

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"
)

// Sorted returns the items of a list in a fixed order.
func Sorted(list any) []any { return slices.SortedFunc(slices.Values(list.([]any)), compare) }

func compareKeys(a, b Entry) int { return compare(a.Key, b.Key) }

func sortedEntries(entries []Entry) []Entry {
	if slices.IsSortedFunc(entries, compareKeys) {
		return entries
	}
	return slices.SortedFunc(slices.Values(entries), compareKeys)
}

// Canonical returns v with its dicts sorted, so that their order does not show in its encoding.
func Canonical(v any) any {
	switch v := v.(type) {
	case Variant:
		return Variant{v.Index, Canonical(v.Value)}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = Canonical(item)
		}
		return items
	case []Entry:
		entries := make([]Entry, len(v))
		for i, entry := range sortedEntries(v) {
			entries[i] = Entry{entry.Key, Canonical(entry.Value)}
		}
		return entries
	}
	return v
}

// compare puts the values of any one type in an order.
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
		return slices.CompareFunc(sortedEntries(a), sortedEntries(b.([]Entry)), func(x, y Entry) int {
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
	x, isSmall := a.(int64)
	if y, ok := b.(int64); ok && isSmall {
		return cmp.Compare(x, y)
	}
	// Rounding keeps the order, but can make two integers equal.
	if order := cmp.Compare(toFloat(a), toFloat(b)); order != 0 || math.IsNaN(toFloat(a)) {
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
