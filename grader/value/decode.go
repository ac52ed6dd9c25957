package value

import (
	"bytes"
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
	d := decoder{rest: data, work: 16*len(data) + 1<<16}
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
	return nil, fmt.Errorf("at %s: %w", spell("result", d.path), d.err)
}

// A decoder keeps its first error and then reads only zeros.
type decoder struct {
	rest []byte
	work int // bytes that it may yet read: a union tries its options in turn
	err  error
	path []string // to the error, innermost step first
}

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err, d.rest = err, nil
	}
}

func (d *decoder) take(n int) []byte {
	if d.work -= n; d.work < 0 {
		d.fail(errTooComplex)
	}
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

func (d *decoder) tagged(tag byte, declared *Type, depth int) any {
	t := declared
	if t.Kind == Pointer && tag == tagNothing {
		return nil
	} else if t.Kind == Pointer {
		t = t.Elem
	}
	switch {
	case t.Kind == Union && slices.ContainsFunc(t.Fields, func(option Field) bool { return d.opens(tag, option.Type) }):
		return d.variant(tag, t, depth)
	case takes(tag, t):
		return d.taken(tag, t, depth)
	case !t.Python:
		declared = t
	}
	switch {
	case tag == tagForeign || tag == tagStruct:
		d.fail(mismatch("a value of type "+text.Clip(d.text(), 60), declared))
	case tagNames[tag] != "":
		d.fail(tagMismatch(tag, declared))
	default:
		d.fail(errDamaged)
	}
	return nil
}

// taken reads the rest of a value whose tag suits t.
func (d *decoder) taken(tag byte, t *Type, depth int) any {
	switch tag {
	case tagNothing:
		if t.Kind == Tuple {
			return []any{}
		}
	case tagTrue, tagFalse:
		return tag == tagTrue
	case tagInt, tagRandom:
		if t.Basic == "" && (t.Kind == Int || t.Kind == Int64 || t.Kind == Random) {
			return d.number()
		}
		return d.check(fitInteger(big.NewInt(d.number()), t))
	case tagBig:
		if n, ok := new(big.Int).SetString(d.text(), 16); ok {
			return d.check(fitInteger(n, t))
		}
		d.fail(errDamaged)
	case tagFloat:
		return math.Float64frombits(uint64(d.number()))
	case tagString:
		return d.check(fitString(d.text(), t))
	case tagMap:
		return d.entries(t, depth)
	case tagStruct:
		if name := d.text(); name != t.Name {
			d.fail(mismatch("a "+text.Clip(name, 60), t))
		}
		return d.items(t, false, depth)
	case tagList, tagInts:
		return d.items(t, tag == tagInts, depth)
	default:
		if tag = d.take(1)[0]; tag != tagList && tag != tagInts {
			d.fail(errDamaged)
		} else if items := d.items(t, tag == tagInts, depth); d.err == nil {
			return d.check(fitItems(items, t))
		}
	}
	return nil
}

func (d *decoder) check(v any, err error) any {
	if err != nil {
		d.fail(err)
	}
	return v
}

// opens reports whether the value that has just given its tag may be an option of a union.
func (d *decoder) opens(tag byte, option *Type) bool {
	return takes(tag, option) && (tag != tagStruct || bytes.HasPrefix(d.rest, appendText(nil, option.Name)))
}

// variant reads a value as the first option that it fits, or keeps the last one's error.
func (d *decoder) variant(tag byte, t *Type, depth int) any {
	start := *d
	for _, i := range optionOrder(t) {
		if start.opens(tag, t.Item(i)) && start.err == nil {
			d.rest, d.err, d.path = start.rest, nil, nil
			if v := d.taken(tag, t.Item(i), depth); d.err == nil || d.work < 0 {
				return Variant{i, v}
			}
		}
	}
	return nil
}

func (d *decoder) items(t *Type, bare bool, depth int) []any {
	n := d.length()
	defaults := t.Kind == Tuple && n < len(t.Fields) && t.Fields[n].Default != nil
	if err := checkLength(n, t); err != nil && !defaults {
		d.fail(err)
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
	for i := n; defaults && i < len(t.Fields); i++ {
		items = append(items, t.Fields[i].Default)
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
	if err := fitEntries(entries, t); err != nil {
		d.fail(err)
	}
	return entries
}
