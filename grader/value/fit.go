package value

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/etude/grader/text"
)

// This file holds the rules of which value fits which type, for values from a
// solution, a written call and a TOML file alike.

var errTooComplex = errors.New("the value is too large or too ambiguous for its type")

func isNumber(t *Type) bool {
	return t.Kind == Int || t.Kind == Int64 || t.Kind == Uint64 || t.Kind == BigInt || t.Kind == Float
}

// takes reports whether a value of type t can start with the tag.
func takes(tag byte, t *Type) bool {
	switch tag {
	case tagNothing:
		return t.Kind == None || t.Kind == Tuple && len(t.Fields) == 0 && !t.Python
	case tagTrue, tagFalse:
		return t.Kind == Bool
	case tagInt, tagBig:
		return isNumber(t)
	case tagList, tagInts, tagTuple:
		if !t.Python { // Go has no tuples, so Python may give either
			return t.Kind == Slice || t.Kind == Tuple
		}
		return (t.Kind == Slice || t.Kind == Tuple) && (listTag(t) == tag || listTag(t) == tagList && tag == tagInts)
	case tagSet, tagFrozenSet, tagIterator:
		return listTag(t) == tag
	case tagNumpy:
		return t.Numpy
	}
	kind, ok := tagKinds[tag]
	return ok && t.Kind == kind
}

var tagKinds = map[byte]Kind{tagFloat: Float, tagString: String, tagMap: Map, tagStruct: Struct, tagRandom: Random}

// optionOrder returns the order in which a value tries the options of a union. An
// integer fits a float too, and a list an iterator, so those come last.
func optionOrder(t *Type) []int {
	order := make([]int, 0, len(t.Fields))
	for _, last := range []bool{false, true} {
		for i, option := range t.Fields {
			if last == (option.Type.Kind == Float || option.Type.Form == Iterator) {
				order = append(order, i)
			}
		}
	}
	return order
}

var integerRanges = map[string][2]int64{
	"int8": {math.MinInt8, math.MaxInt8}, "int16": {math.MinInt16, math.MaxInt16}, "int32": {math.MinInt32, math.MaxInt32},
	"byte": {0, math.MaxUint8}, "uint8": {0, math.MaxUint8}, "uint16": {0, math.MaxUint16}, "uint32": {0, math.MaxUint32},
}

// Holds reports whether n is in the range of the integer type t.
func (t *Type) Holds(n *big.Int) bool { _, err := fitInteger(n, t); return err == nil }

// fitInteger gives n the form that the numeric type t has.
func fitInteger(n *big.Int, t *Type) (any, error) {
	limits, limited := integerRanges[t.Basic]
	switch {
	case t.Kind == Float:
		f, _ := n.Float64()
		return f, nil
	case t.Kind == BigInt, t.Kind == Uint64 && n.IsUint64(), t.Python && !n.IsInt64():
		return n, nil
	case t.Kind != Uint64 && n.IsInt64() && (!limited || limits[0] <= n.Int64() && n.Int64() <= limits[1]):
		return n.Int64(), nil
	}
	return nil, fmt.Errorf("the integer is out of the range of %s", t)
}

func fitString(s string, t *Type) (any, error) {
	if t.IsRune() && (utf8.RuneCountInString(s) != 1 || !utf8.ValidString(s)) {
		return nil, mismatch(fmt.Sprintf("the string %q", text.Clip(s, 40)), t)
	}
	return s, nil
}

// takesCharacters reports whether an author may write a t as a string, though it is none.
func takesCharacters(t *Type) bool {
	return t.Basic == "byte" || t.Kind == Slice && (t.Elem.Basic == "byte" || t.Elem.IsRune())
}

func fitCharacters(s string, t *Type) (any, error) {
	if t.Kind != Slice && len(s) != 1 {
		return nil, fmt.Errorf("the string %q is not one byte", text.Clip(s, 40))
	} else if t.Kind != Slice {
		return int64(s[0]), nil
	}
	items := []any{}
	if t.Elem.IsRune() {
		for _, r := range s {
			items = append(items, string(r))
		}
	} else {
		for _, b := range []byte(s) {
			items = append(items, int64(b))
		}
	}
	return items, checkLength(len(items), t)
}

// checkLength says whether a slice, tuple or struct can have n items.
func checkLength(n int, t *Type) error {
	switch {
	case t.IsArray() && n != t.Len:
		return fmt.Errorf("found %s instead of %d", text.Count(n, "item"), t.Len)
	case t.Kind == Slice || n == len(t.Fields):
		return nil
	case t.Kind == Tuple && t.Python:
		return fmt.Errorf("found a tuple of %s instead of %d", text.Count(n, "item"), len(t.Fields))
	}
	return mismatch(text.Count(n, "value"), t)
}

// fitItems puts the items of a set in their order.
func fitItems(items []any, t *Type) ([]any, error) {
	if !t.IsSet() {
		return items, nil
	}
	for _, item := range items {
		if err := checkHashable(item, t.Elem); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(items, compare)
	return slices.CompactFunc(items, func(a, b any) bool { return compare(a, b) == 0 }), nil
}

// fitEntries checks the keys of a map, and sorts them unless it is Python's.
func fitEntries(entries []Entry, t *Type) error {
	for _, entry := range entries {
		if err := checkHashable(entry.Key, t.Key); err != nil {
			return err
		}
	}
	if t.Python {
		entries = slices.Clone(entries)
	}
	slices.SortFunc(entries, compareKeys)
	for i := 1; i < len(entries); i++ {
		if compareKeys(entries[i], entries[i-1]) == 0 {
			return errors.New("a key stands twice")
		}
	}
	return nil
}

// checkHashable checks a key, where Any has left that open.
func checkHashable(v any, t *Type) error {
	if v, t = Resolve(v, t); t.Python && unhashable(t) {
		return fmt.Errorf("%s cannot be a key or an item of a set", describe(t))
	} else if t.Form == FrozenSet { // its own items have been checked
		return nil
	}
	items, _ := v.([]any)
	for i, item := range items {
		if err := checkHashable(item, t.Item(i)); err != nil {
			return err
		}
	}
	return nil
}

// fillFields gives the fields that were left out their defaults, or returns one that has none.
// The last parameters are left to the solution, so that its own defaults are tested.
func fillFields(items []any, given []bool, t *Type) *Field {
	for i, field := range t.Fields {
		switch {
		case given[i]:
		case field.Default != nil && t.Kind == Tuple && !slices.Contains(given[i:], true):
			items[i] = field.Default
		case field.Default != nil && field.Default.Value != (unread{}):
			items[i] = field.Default.Value
		case t.Kind != Struct || field.Type.Kind != Pointer || t.Python: // a tree is much easier to write without its empty links
			return &field
		}
	}
	return nil
}

func mismatch(found string, t *Type) error {
	return fmt.Errorf("found %s instead of %s", found, describe(t))
}

// tagMismatch says that a value with the tag is not a t.
func tagMismatch(tag byte, t *Type) error {
	found, wanted := tagNames[tag], t
	if !t.Python {
		return mismatch(found, t)
	} else if t.Kind == Pointer {
		wanted = t.Elem
	}
	found = cmp.Or(pythonTagNames[tag], found)
	switch {
	case tag == tagTrue && isNumber(wanted):
		return fmt.Errorf("True is not 1: a bool is not %s", describe(wanted)) //nolint:staticcheck // Python's word
	case tag == tagFalse && isNumber(wanted):
		return fmt.Errorf("False is not 0: a bool is not %s", describe(wanted)) //nolint:staticcheck // Python's word
	case tag != tagNothing && wanted.Kind != Union && wanted.Kind != None:
		return fmt.Errorf("%s is not %s", found, describe(wanted))
	}
	return mismatch(found, t)
}

var (
	tagNames = map[byte]string{
		tagNothing: "nothing", tagTrue: "a bool", tagFalse: "a bool", tagInt: "an integer", tagBig: "an integer",
		tagFloat: "a float", tagString: "a string", tagList: "a list", tagInts: "a list", tagMap: "a map",
		tagTuple: "a tuple", tagSet: "a set", tagFrozenSet: "a frozenset", tagIterator: "an iterator",
	}
	pythonTagNames = map[byte]string{tagNothing: "None", tagInt: "an int", tagBig: "an int", tagString: "a str", tagMap: "a dict"}
)

// describe names a type in words that suit Go, Python and TOML.
func describe(t *Type) string {
	switch {
	case t.Python:
		return describePython(t)
	case t.IsRune():
		return "one character"
	case t.Kind == Pointer:
		return describe(t.Elem) + " or nothing"
	case t.Kind == Struct:
		return "a " + t.Name
	case t.Kind == Tuple:
		return text.Count(len(t.Fields), "value")
	}
	return cmp.Or(map[Kind]string{Bool: "a bool", Float: "a number", String: "a string", Slice: "a list", Map: "a map"}[t.Kind], "an integer")
}

func describePython(t *Type) string {
	switch {
	case t.Name == AnyName:
		return "a plain value, such as a number, a str, a list or a dict"
	case t.Kind == Pointer:
		return describe(t.Elem) + " or None"
	case t.Kind == Union:
		return t.joinFields(describe, " or ")
	case t.Kind == Struct:
		return "a " + t.Name
	case t.Kind == Slice || t.Kind == Tuple:
		return tagNames[listTag(t)]
	case t.Kind == None:
		return "None"
	case t.Kind == Int:
		return "an int"
	}
	name, _, _ := strings.Cut(t.Underlying().Annotation(), "[")
	return "a " + name
}
