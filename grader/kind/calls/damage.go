package calls

import (
	"bytes"
	"math"
	"math/big"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/value"
)

func damageAnswer(e *course.Exercise, want any) []course.Damage {
	t := e.Signature.Output()
	wanted := value.Encode(want, t)
	damaged := append([]course.Damage{damage(course.Emptied, zero(t))}, damageValue(want, t, 0)...)
	// Some damage leaves the type, as a byte's does its range, or changes nothing, as a set's order does.
	return slices.DeleteFunc(damaged, func(d course.Damage) bool {
		decoded, err := value.Decode(value.Encode(d.Answer, t), t)
		return err != nil || d.Sort != course.Emptied && bytes.Equal(value.Encode(decoded, t), wanted)
	})
}

func damage(sort string, answer any) course.Damage { return course.Damage{Sort: sort, Answer: answer} }

func zero(t *value.Type) any {
	switch {
	case t.Kind == value.Tuple || t.Kind == value.Struct || t.IsArray():
		fields := make([]any, len(t.Fields)+t.Len)
		for i := range fields {
			fields[i] = zero(t.Item(i))
		}
		return fields
	case t.Kind == value.Uint64 || t.Kind == value.BigInt:
		return new(big.Int)
	case t.Kind == value.Union:
		i := t.SimplestOption()
		return value.Variant{Index: i, Value: zero(t.Item(i))}
	case t.IsRune():
		return " "
	}
	return map[value.Kind]any{
		value.Bool: false, value.Int: int64(0), value.Int64: int64(0), value.Float: 0.0, value.String: "",
		value.Slice: []any{}, value.Map: []value.Entry{},
	}[t.Kind]
}

func damageValue(v any, t *value.Type, depth int) (damaged []course.Damage) {
	if t.Kind == value.Pointer && v != nil {
		t = t.Elem
	}
	switch v := v.(type) {
	case value.Variant:
		for _, d := range damageValue(v.Value, t.Item(v.Index), depth) {
			d.Answer = value.Variant{Index: v.Index, Value: d.Answer}
			damaged = append(damaged, d)
		}
	case nil:
		if t.Kind == value.None {
			return nil
		}
		return append(damaged, damage("a value in place of nothing", zero(t.Elem)))
	case bool:
		return append(damaged, damage("true and false exchanged", !v))
	case int64:
		return course.DamageInt(v)
	case *big.Int:
		for _, d := range course.DamageInt(0) { // flipping bits keeps an unsigned number in its range
			if bits := d.Answer.(int64); bits > 0 {
				damaged = append(damaged, damage(d.Sort, new(big.Int).Xor(v, big.NewInt(bits))))
			}
		}
	case float64:
		return append(damaged, damage("a number far off", v+1+math.Abs(v)), damage("NaN for a number", math.NaN()))
	case string:
		runes := []rune(v)
		if t.IsRune() {
			return append(damaged, damage("another character", string(runes[0]^1)))
		}
		return append(damaged, damage("text cut short", string(runes[:max(0, len(runes)-1)])), damage("a stray character", v+"?"))
	case []value.Entry:
		if len(v) > 0 {
			damaged = append(damaged, damage("an item left out", v[1:]))
			for _, d := range damagePart(v[0].Value, t.Elem, depth) {
				d.Answer = slices.Concat([]value.Entry{{Key: v[0].Key, Value: d.Answer}}, v[1:])
				damaged = append(damaged, d)
			}
		}
	case []any:
		return damageItems(v, t, depth)
	}
	return damaged
}

func damagePart(v any, t *value.Type, depth int) []course.Damage {
	if depth >= 3 {
		return nil
	}
	damaged := damageValue(v, t, depth+1)
	if t.Elem != nil {
		damaged = append(damaged, course.Damage{Sort: "an inner part left empty", Answer: zero(t), MayBeRight: true})
	}
	return damaged
}

func damageItems(items []any, t *value.Type, depth int) (damaged []course.Damage) {
	last := len(items) - 1
	switch {
	case t.Kind != value.Slice:
	case len(items) == 0:
		damaged = append(damaged, damage("an item too many", []any{zero(t.Elem)}))
	default:
		damaged = append(damaged, damage("an item left out", items[:last]), damage("an item too many", slices.Concat(items, items[last:])),
			course.Damage{Sort: "its order reversed", Answer: lists.Reversed(items), MayBeRight: true})
	}
	for i, item := range items {
		if t.Kind == value.Slice && i != 0 && i != (last+1)/2 {
			continue
		}
		for _, d := range damagePart(item, t.Item(i), depth) {
			changed := slices.Clone(items)
			changed[i], d.Answer = d.Answer, changed
			damaged = append(damaged, d)
		}
	}
	return damaged
}
