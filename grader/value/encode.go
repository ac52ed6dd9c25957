package value

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
)

// An encoded value starts with one of these tags. Numbers take eight bytes and
// lengths four, low byte first. The form is this simple so that a harness can
// speak it without importing anything. Packs store it, so it only grows.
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
	tagReplay  = 'h' // a number, the seed; then a list of integers, with its tag
	tagForeign = '?' // a text: the name of a type that is not a plain value

	// Each of these is followed by a list, with its tag.
	tagTuple     = 'u'
	tagSet       = 'e'
	tagFrozenSet = 'z'
	tagIterator  = 'y'
	tagNumpy     = 'a'
)

var formTags = [...]byte{
	List: tagList, Array: tagList, ArrayKey: tagTuple, OpenTuple: tagTuple, Set: tagSet, FrozenSet: tagFrozenSet, Iterator: tagIterator,
}

// listTag returns the tag that tells a slice or a tuple from the other sorts of list.
func listTag(t *Type) byte {
	if t.Kind == Tuple && t.Python {
		return tagTuple
	}
	return formTags[t.Form]
}

var order = binary.LittleEndian

// A Replay is a Random that is only ever encoded. Asked for a number below n, it gives the
// next of the Choices or n-1, whichever is less, and after the last what the Seed gives. A
// float is a choice below 2^53. The harness reports each choice that it has made.
type Replay struct {
	Seed    int64
	Choices []uint64
}

// Encode returns the bytes of v, which must be of type t.
func Encode(v any, t *Type) []byte { return appendValue(nil, v, t) }

func appendValue(out []byte, v any, t *Type) []byte {
	v, t = Resolve(v, t)
	switch v := v.(type) {
	case nil:
		return append(out, tagNothing)
	case bool:
		if v {
			return append(out, tagTrue)
		}
		return append(out, tagFalse)
	case int64:
		if t.Kind == Random {
			return appendNumber(append(out, tagRandom), v)
		}
		return appendNumber(append(out, tagInt), v)
	case Replay:
		out = appendLength(append(appendNumber(append(out, tagReplay), v.Seed), tagInts), len(v.Choices))
		for _, choice := range v.Choices {
			out = order.AppendUint64(out, choice)
		}
		return out
	case *big.Int:
		if v.IsInt64() {
			return appendNumber(append(out, tagInt), v.Int64())
		}
		return appendText(append(out, tagBig), v.Text(16))
	case float64:
		return order.AppendUint64(append(out, tagFloat), math.Float64bits(v))
	case string:
		return appendText(append(out, tagString), v)
	case []Entry:
		out = appendLength(append(out, tagMap), len(v))
		for _, entry := range v {
			out = appendValue(appendValue(out, entry.Key, t.Key), entry.Value, t.Elem)
		}
		return out
	}
	return appendItems(out, v.([]any), t)
}

// Given returns a call's arguments without those that it leaves to the solution's defaults.
func Given(args []any, params []Field) []any {
	for n := len(args); n > 0 && params[n-1].Default != nil && args[n-1] == params[n-1].Default; n-- {
		args = args[:n-1]
	}
	return args
}

func appendItems(out []byte, items []any, t *Type) []byte {
	if tag := listTag(t); tag != tagList {
		out = append(out, tag)
	} else if t.Numpy {
		out = append(out, tagNumpy)
	} else if t.Kind == Tuple {
		items = Given(items, t.Fields)
	}
	isBig := func(item any) bool { _, ok := item.(*big.Int); return ok }
	switch {
	case t.Kind == Slice && (t.Elem.Kind == Int || t.Elem.Kind == Int64) && !slices.ContainsFunc(items, isBig):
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
