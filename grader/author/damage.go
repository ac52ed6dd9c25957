package author

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// A damage is an answer that has been tampered with.
type damage struct {
	sort   string // ends "an answer with"
	answer any
}

const (
	emptied   = "nothing in it"
	reordered = "its order reversed"
	shortened = "an inner part left empty"
)

// mayBeRight reports whether a sort of damage often leaves an answer right.
func mayBeRight(sort string) bool { return sort == reordered || sort == shortened }

func damageAnswer(e *course.Exercise, want any) []damage {
	t := e.Signature.Output()
	if e.KindName == "program" {
		return damageOutput(want.(string))
	}
	return append([]damage{{emptied, zero(t)}}, damageValue(want, t, 0)...)
}

func zero(t *value.Type) any {
	switch t.Kind {
	case value.Tuple, value.Struct:
		fields := make([]any, len(t.Fields))
		for i := range fields {
			fields[i] = zero(t.Item(i))
		}
		return fields
	case value.Uint64, value.BigInt:
		return new(big.Int)
	}
	return map[value.Kind]any{
		value.Bool: false, value.Int: int64(0), value.Int64: int64(0), value.Float: 0.0, value.String: "",
		value.Slice: []any{}, value.Map: []value.Entry{},
	}[t.Kind]
}

// The sorts of damage to a number. The last two lead a checker that trusts an
// answer out of its lists.
const (
	offByOne = "a number off by one"
	negative = "a negative number"
	huge     = "a huge number"
)

func damageValue(v any, t *value.Type, depth int) (damaged []damage) {
	if t.Kind == value.Pointer && v != nil {
		t = t.Elem
	}
	switch v := v.(type) {
	case nil:
		return []damage{{"a value in place of nothing", zero(t.Elem)}}
	case bool:
		return []damage{{"true and false exchanged", !v}}
	case int64:
		return []damage{{offByOne, v + 1}, {negative, -max(v, -v) - 1}, {huge, v ^ 1<<40}}
	case *big.Int:
		return []damage{{offByOne, new(big.Int).Xor(v, big.NewInt(1))}, {huge, new(big.Int).Xor(v, big.NewInt(1<<40))}}
	case float64:
		return []damage{{"a number far off", v + 1 + math.Abs(v)}, {"NaN for a number", math.NaN()}}
	case string:
		runes := []rune(v)
		return []damage{{"text cut short", string(runes[:max(0, len(runes)-1)])}, {"a stray character", v + "?"}}
	case []value.Entry:
		if len(v) > 0 {
			damaged = append(damaged, damage{"an item left out", v[1:]})
			for _, d := range damagePart(v[0].Value, t.Elem, depth) {
				damaged = append(damaged, damage{d.sort, slices.Concat([]value.Entry{{Key: v[0].Key, Value: d.answer}}, v[1:])})
			}
		}
	case []any:
		return damageItems(v, t, depth)
	}
	return damaged
}

func damagePart(v any, t *value.Type, depth int) []damage {
	if depth >= 3 {
		return nil
	}
	damaged := damageValue(v, t, depth+1)
	if t.Elem != nil {
		damaged = append(damaged, damage{shortened, zero(t)})
	}
	return damaged
}

func damageItems(items []any, t *value.Type, depth int) (damaged []damage) {
	last := len(items) - 1
	switch {
	case t.Kind != value.Slice:
	case len(items) == 0:
		damaged = append(damaged, damage{"an item too many", []any{zero(t.Elem)}})
	default:
		reversed := slices.Clone(items)
		slices.Reverse(reversed)
		damaged = []damage{{"an item left out", items[:last]}, {"an item too many", slices.Concat(items, items[last:])}, {reordered, reversed}}
	}
	for i, item := range items {
		if t.Kind == value.Slice && i != 0 && i != (last+1)/2 {
			continue
		}
		for _, d := range damagePart(item, t.Item(i), depth) {
			changed := slices.Clone(items)
			changed[i] = d.answer
			damaged = append(damaged, damage{d.sort, changed})
		}
	}
	return damaged
}

// damageOutput tampers with the words that a program printed.
func damageOutput(output string) []damage {
	words := strings.Fields(output)
	if len(words) == 0 {
		return []damage{{"a word too many", "0\n"}}
	}
	last := words[len(words)-1]
	at := strings.LastIndex(output, last)
	with := func(word string) string { return output[:at] + word + output[at+len(last):] }
	damaged := []damage{{emptied, ""}, {"its last word left out", with("")}, {"a word too many", with(last + " " + last)}, {"a stray character", with(last + "?")}}
	if n, err := strconv.ParseInt(last, 10, 64); err == nil {
		for _, d := range damageValue(n, value.Number, 0) {
			damaged = append(damaged, damage{d.sort, with(strconv.FormatInt(d.answer.(int64), 10))})
		}
	} else if _, err := strconv.ParseFloat(last, 64); err == nil {
		damaged = append(damaged, damage{"NaN for a number", with("nan")})
	}
	return damaged
}
