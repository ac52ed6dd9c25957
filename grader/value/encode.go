package value

import (
	"encoding/binary"
	"math"
	"math/big"
)

// An encoded value starts with one of these tags. Numbers take eight bytes and
// lengths four, low byte first. The form is this simple so that a harness can
// speak it without importing anything. Packs store it, so it never changes.
const (
	tagNothing = 'n'
	tagTrue    = 't'
	tagFalse   = 'f'
	tagInt     = 'i' // a number
	tagBig     = 'b' // a text: hexadecimal, for integers past 64 signed bits
	tagFloat   = 'd' // a number: the float's bits
	tagString  = 's' // a text: a length and that many bytes
	tagList    = 'l' // a length and that many values
	tagInts    = 'v' // a length and that many numbers: a list that Python unpacks in one call
	tagMap     = 'm' // a length and that many pairs of values
	tagStruct  = 'r' // a text, the struct's name; then as a list
	tagRandom  = 'g' // a number: the seed
	tagForeign = '?' // a text: the name of a type that is not a plain value
)

var order = binary.LittleEndian

// Encode returns the bytes of v, which must be of type t.
func Encode(v any, t *Type) []byte { return appendValue(nil, v, t) }

func appendValue(out []byte, v any, t *Type) []byte {
	switch t.Kind {
	case Bool:
		if v.(bool) {
			return append(out, tagTrue)
		}
		return append(out, tagFalse)
	case Int, Int64:
		return appendNumber(append(out, tagInt), v.(int64))
	case Random:
		return appendNumber(append(out, tagRandom), v.(int64))
	case Uint64, BigInt:
		n := v.(*big.Int)
		if n.IsInt64() {
			return appendNumber(append(out, tagInt), n.Int64())
		}
		return appendText(append(out, tagBig), n.Text(16))
	case Float:
		return order.AppendUint64(append(out, tagFloat), math.Float64bits(v.(float64)))
	case String:
		return appendText(append(out, tagString), v.(string))
	case Pointer:
		if v == nil {
			return append(out, tagNothing)
		}
		return appendValue(out, v, t.Elem)
	case Map:
		out = appendLength(append(out, tagMap), len(v.([]Entry)))
		for _, entry := range v.([]Entry) {
			out = appendValue(appendValue(out, entry.Key, t.Key), entry.Value, t.Elem)
		}
		return out
	}
	return appendItems(out, v.([]any), t)
}

func appendItems(out []byte, items []any, t *Type) []byte {
	switch {
	case t.Kind == Slice && (t.Elem.Kind == Int || t.Elem.Kind == Int64):
		out = appendLength(append(out, tagInts), len(items))
		for _, item := range items {
			out = appendNumber(out, item.(int64))
		}
		return out
	case t.Kind == Struct:
		out = appendText(append(out, tagStruct), t.Name)
	default:
		out = append(out, tagList)
	}
	out = appendLength(out, len(items))
	for i, item := range items {
		out = appendValue(out, item, t.Item(i))
	}
	return out
}

func appendNumber(out []byte, n int64) []byte { return order.AppendUint64(out, uint64(n)) }
func appendLength(out []byte, n int) []byte   { return order.AppendUint32(out, uint32(n)) }
func appendText(out []byte, s string) []byte  { return append(appendLength(out, len(s)), s...) }
