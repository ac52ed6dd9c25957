package value

import (
	"math/big"
	"slices"
)

// Sample returns a small value that shows the shape of a type.
func Sample(t *Type) any { return sample(t, nil) }

// OnlyDefault reports whether its default is all that is known of what a field may be.
func (f Field) OnlyDefault() bool { return f.Default != nil && f.Type.Name == AnyName }

func sample(t *Type, within []*Type) any {
	ends := slices.Contains(within, t.Elem) || len(within) > 8
	within = append(within, t)
	switch {
	case t.Name == AnyName:
		return Variant{slices.IndexFunc(t.Elem.Fields, func(f Field) bool { return f.Type.Kind == Int }), int64(1)}
	case t.Kind == Pointer && !ends:
		return sample(t.Elem, within)
	case t.Kind == Union:
		return Variant{t.SimplestOption(), sample(t.Item(t.SimplestOption()), within)}
	case t.Kind == Map && !ends:
		return []Entry{{sample(t.Key, within), sample(t.Elem, within)}}
	case t.Kind == Slice && !ends || t.IsArray():
		return slices.Repeat([]any{sample(t.Elem, within)}, max(1, t.Len))
	case t.Kind == Struct || t.Kind == Tuple:
		items := make([]any, len(t.Fields))
		for i := range items {
			if field := t.Fields[i]; field.OnlyDefault() {
				items[i] = field.Default
			} else {
				items[i] = sample(field.Type, within)
			}
		}
		return items
	case t.IsRune():
		return "a"
	}
	return map[Kind]any{
		Bool: true, Int: int64(1), Int64: int64(1), Uint64: big.NewInt(1), BigInt: big.NewInt(1), Float: 1.5, String: "text",
		Slice: []any{}, Map: []Entry{},
	}[t.Kind]
}
