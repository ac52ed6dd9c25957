package value

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"example.com/etude/grader/text"
)

var errDamaged = errors.New("the value is damaged")

// Decode reads an encoded value of type t. The bytes may come from a solution,
// so nothing about them is trusted: the error says what was found instead of a
// t, and where.
func Decode(data []byte, t *Type) (any, error) {
	d := decoder{rest: data}
	v := d.value(t, 0)
	if len(d.rest) > 0 {
		d.fail(errDamaged)
	}
	if d.err == nil {
		return v, nil
	}
	if len(d.path) == 0 {
		return nil, d.err
	}
	slices.Reverse(d.path)
	return nil, fmt.Errorf("at %s: %w", spell(d.path), d.err)
}

// A decoder keeps its first error and then reads only zeros.
type decoder struct {
	rest []byte
	err  error
	path []string // to the error, innermost step first
}

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err, d.rest = err, nil
	}
}

func (d *decoder) take(n int) []byte {
	if n > len(d.rest) {
		d.fail(errDamaged)
		return make([]byte, 8)
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) number() int64 { return int64(order.Uint64(d.take(8))) }
func (d *decoder) text() string  { return string(d.take(d.length())) }

func (d *decoder) length() int {
	n := order.Uint32(d.take(4))
	if uint64(n) > uint64(len(d.rest)) {
		d.fail(errDamaged)
		return 0
	}
	return int(n)
}

func (d *decoder) value(t *Type, depth int) any {
	if depth > MaxDepth {
		d.fail(fmt.Errorf("nested deeper than the limit of %s", text.Count(MaxDepth, "level")))
	}
	return d.tagged(d.take(1)[0], t, depth)
}

func (d *decoder) tagged(tag byte, t *Type, depth int) any {
	listed := t.Kind == Slice || t.Kind == Tuple
	switch {
	case tag == tagNothing && t.Kind == Pointer:
		return nil
	case t.Kind == Pointer:
		return d.tagged(tag, t.Elem, depth)
	case tag == tagNothing && t.Kind == Tuple && len(t.Fields) == 0:
		return []any{}
	case (tag == tagTrue || tag == tagFalse) && t.Kind == Bool:
		return tag == tagTrue
	case tag == tagInt && (t.Kind == Int || t.Kind == Int64), tag == tagRandom && t.Kind == Random:
		return d.number()
	case tag == tagInt && isNumber(t):
		return d.integer(big.NewInt(d.number()), t)
	case tag == tagBig && isNumber(t):
		if n, ok := new(big.Int).SetString(d.text(), 16); ok {
			return d.integer(n, t)
		}
		d.fail(errDamaged)
	case tag == tagFloat && t.Kind == Float:
		return math.Float64frombits(uint64(d.number()))
	case tag == tagString && t.Kind == String:
		return d.text()
	case (tag == tagList || tag == tagInts) && listed:
		return d.items(t, tag == tagInts, depth)
	case tag == tagMap && t.Kind == Map:
		return d.entries(t, depth)
	case tag == tagStruct && t.Kind == Struct:
		if name := d.text(); name != t.Name {
			d.fail(mismatch("a "+text.Clip(name, 60), t))
		}
		return d.items(t, false, depth)
	case tag == tagForeign || tag == tagStruct:
		d.fail(mismatch("a value of type "+text.Clip(d.text(), 60), t))
	case tagNames[tag] != "":
		d.fail(mismatch(tagNames[tag], t))
	default:
		d.fail(errDamaged)
	}
	return nil
}

func (d *decoder) integer(n *big.Int, t *Type) any {
	v, err := fitInteger(n, t)
	if err != nil {
		d.fail(err)
	}
	return v
}

func (d *decoder) items(t *Type, bare bool, depth int) []any {
	n := d.length()
	if t.Kind != Slice && n != len(t.Fields) {
		d.fail(mismatch(text.Count(n, "value"), t))
		return nil
	}
	// The length is only a claim, and nested lists could each make a large one.
	items := make([]any, 0, min(n, 64))
	for i := 0; i < n && d.err == nil; i++ {
		if bare {
			items = append(items, d.tagged(tagInt, t.Item(i), depth))
		} else {
			items = append(items, d.value(t.Item(i), depth+1))
		}
		if d.err != nil {
			d.path = append(d.path, Plain.step(t, i))
		}
	}
	return items
}

func (d *decoder) entries(t *Type, depth int) []Entry {
	entries := []Entry{}
	for range d.length() {
		key := d.value(t.Key, depth+1)
		if d.err != nil {
			d.path = append(d.path, " (a key)")
			return nil
		}
		entries = append(entries, Entry{key, d.value(t.Elem, depth+1)})
		if d.err != nil {
			d.path = append(d.path, Plain.keyStep(t, key))
			return nil
		}
	}
	if err := sortEntries(entries); err != nil {
		d.fail(err)
	}
	return entries
}

var tagNames = map[byte]string{
	tagNothing: "nothing", tagTrue: "a bool", tagFalse: "a bool", tagInt: "an integer", tagBig: "an integer",
	tagFloat: "a float", tagString: "a string", tagList: "a list", tagInts: "a list", tagMap: "a map",
}
