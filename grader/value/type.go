// Package value knows the types that a signature may use, and reads, encodes,
// compares and prints their values.
//
// A value is a plain Go value whose form follows its [Type]:
//
//	None                  nil
//	Bool                  bool
//	Int, Int64, Random    int64; Python's int is a *big.Int where that is too small
//	Uint64, BigInt        *big.Int
//	Float                 float64
//	String                string
//	Slice, Tuple, Struct  []any; the items of a set are sorted
//	Map                   []Entry, sorted by key; Python's dict keeps its order
//	Pointer               nil, or the value pointed to
//	Union                 Variant
package value

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Kind is the sort of a Type.
type Kind int

// The kinds of type.
const (
	Bool Kind = iota
	Int
	Int64
	Uint64
	BigInt
	Float
	String
	Slice
	Map
	Pointer // in Python, a union with None
	Struct
	Tuple  // the parameters, several results, or Python's tuple of a fixed length
	Random // a generator's random source, sent as its seed
	None
	Union // of the types of its fields, none of which is a Union, a Pointer or None
)

// Form is the sort of a Slice.
type Form int

// The forms of a Slice.
const (
	List      Form = iota
	Array          // Go's
	ArrayKey       // Go's, as the key of a map, where Python needs a tuple
	OpenTuple      // tuple[T, ...]
	Set
	FrozenSet
	Iterator
)

// Limits on any one value.
const (
	MaxDepth = 10_000
	MaxBytes = 32 << 20 // when encoded
)

// A Type describes values.
type Type struct {
	Kind      Kind
	Name      string  // of a struct or another declared type, or AnyName
	Key, Elem *Type   // of a map, slice or pointer
	Fields    []Field // of a struct, tuple or union
	Form      Form    // of a slice
	Len       int     // of an array
	Basic     string  // Go's name, for a rune or an integer that Kind does not name
	Python    bool    // it is Python's own, and so strict
	Frozen    bool    // of a dataclass
	Numpy     bool    // of a list that Python is given as a numpy array
}

// AnyName is the name of the union of all of Python's types.
const AnyName = "Any"

// The two types in which etude and its harnesses talk to each other.
var (
	Text   = &Type{Kind: String}
	Number = &Type{Kind: Int}
)

// SliceOf returns the type of a list of elem.
func SliceOf(elem *Type) *Type { return &Type{Kind: Slice, Elem: elem} }

// TupleOf returns the type of a tuple whose items have no names.
func TupleOf(items ...*Type) *Type {
	t := &Type{Kind: Tuple}
	t.addFields(items)
	return t
}

func (t *Type) addFields(types []*Type) {
	for _, item := range types {
		t.Fields = append(t.Fields, Field{Type: item})
	}
}

// A Field is a parameter, a result or a member of a struct.
type Field struct {
	Name    string
	Type    *Type
	Default *Default // optional, and only in Python
}

// A Default is the default value of a field. Among a call's arguments it is a value
// too: that of a parameter which the call leaves to the solution.
type Default struct {
	Value any
	Text  string // as it was written
}

// An Entry is one pair of a map.
type Entry struct{ Key, Value any }

// A Variant is a value of a union: one of the type of its Index-th field.
type Variant struct {
	Index int
	Value any
}

// Resolve looks through defaults, pointers and unions, to a value and the type that it
// has itself. Only for nil is that still a Pointer.
func Resolve(v any, t *Type) (any, *Type) {
	if d, ok := v.(*Default); ok {
		v = d.Value
	}
	if t.Kind == Pointer && v != nil {
		t = t.Elem
	}
	if variant, ok := v.(Variant); ok {
		return variant.Value, t.Fields[variant.Index].Type
	}
	return v, t
}

// IsRune reports whether it is Go's rune, whose values are strings of one character.
func (t *Type) IsRune() bool { return t.Basic == "rune" }

// IsArray reports whether it is a slice that has Len items.
func (t *Type) IsArray() bool { return t.Form == Array || t.Form == ArrayKey }

// IsNumpy reports whether it is a numpy array, which in all else is a list.
func (t *Type) IsNumpy() bool { return t.Numpy }

// IsSet reports whether it is a slice whose items have no order and stand once.
func (t *Type) IsSet() bool { return t.Form == Set || t.Form == FrozenSet }

var goNames = map[Kind]string{
	Bool: "bool", Int: "int", Int64: "int64", Uint64: "uint64", BigInt: "*big.Int",
	Float: "float64", String: "string", Random: "*rand.Rand",
}

// String spells the type in the notation in which it was declared.
func (t *Type) String() string {
	switch {
	case t.Name != "":
		return t.Name
	case t.Python:
		return t.Annotation()
	}
	switch t.Kind {
	case Slice:
		if t.IsArray() {
			return fmt.Sprintf("[%d]%s", t.Len, t.Elem)
		}
		return "[]" + t.Elem.String()
	case Map:
		return "map[" + t.Key.String() + "]" + t.Elem.String()
	case Pointer:
		return "*" + t.Elem.String()
	case Tuple:
		return "(" + t.joinFields((*Type).String, ", ") + ")"
	}
	return cmp.Or(t.Basic, goNames[t.Kind])
}

var (
	pythonNames = map[Kind]string{None: "None", Bool: "bool", Float: "float", String: "str", Random: "random.Random"}
	formNames   = map[Form]string{
		List: "list", Array: "list", ArrayKey: "tuple", OpenTuple: "tuple", Set: "set", FrozenSet: "frozenset", Iterator: "Iterator",
	}
)

// Annotation spells the type as Python sees it.
func (t *Type) Annotation() string {
	if t.Name != "" && t.Form != ArrayKey {
		return t.Name
	}
	switch t.Kind {
	case Slice:
		if t.Numpy {
			return "np.ndarray"
		} else if formNames[t.Form] == "tuple" {
			return "tuple[" + t.Elem.Annotation() + ", ...]"
		}
		return formNames[t.Form] + "[" + t.Elem.Annotation() + "]"
	case Map:
		return "dict[" + t.Key.Annotation() + ", " + t.Elem.Annotation() + "]"
	case Pointer:
		return t.Elem.Annotation() + " | None"
	case Union:
		return t.joinFields((*Type).Annotation, " | ")
	case Tuple:
		if len(t.Fields) == 0 && !t.Python {
			return "None"
		}
		return "tuple[" + cmp.Or(t.joinFields((*Type).Annotation, ", "), "()") + "]"
	}
	return cmp.Or(pythonNames[t.Kind], "int")
}

func (t *Type) joinFields(spell func(*Type) string, separator string) string {
	parts := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		parts[i] = spell(field.Type)
	}
	return strings.Join(parts, separator)
}

// Underlying returns what the name of a declared type other than a struct stands for.
func (t *Type) Underlying() *Type { return t.named("") }

func (t *Type) named(name string) *Type {
	named := *t
	named.Name = name
	return &named
}

// Item returns the type of the i-th item of a slice, tuple or struct.
func (t *Type) Item(i int) *Type {
	if t.Kind == Slice {
		return t.Elem
	}
	return t.Fields[i].Type
}

// parts returns the types that t is made of.
func (t *Type) parts() []*Type {
	parts := []*Type{t.Key, t.Elem}
	for _, field := range t.Fields {
		parts = append(parts, field.Type)
	}
	return slices.DeleteFunc(parts, func(part *Type) bool { return part == nil })
}

// Uses reports whether a value of the type can hold one of the given kind.
func (t *Type) Uses(kind Kind) bool { return t.Has(func(part *Type) bool { return part.Kind == kind }) }

// Has reports whether the type, or one that is written within it, is as wanted.
func (t *Type) Has(wanted func(*Type) bool) bool {
	return t.search(wanted, func(part *Type) bool { return part.Name != AnyName && !part.Numpy }, map[*Type]bool{})
}

// search looks for a wanted type in t and, where it may enter, in its parts.
func (t *Type) search(wanted, enter func(*Type) bool, seen map[*Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return wanted(t) || enter(t) && slices.ContainsFunc(t.parts(), func(part *Type) bool { return part.search(wanted, enter, seen) })
}

// holdsItself reports whether every value of a struct would have to hold another.
func (t *Type) holdsItself() bool { return t.leastDepth() < 0 }

// SimplestOption returns the index of the option of a union that has the shallowest value.
func (t *Type) SimplestOption() int {
	depths := make([]uint, len(t.Fields))
	for i := range depths {
		depths[i] = uint(t.Item(i).leastDepth())
	}
	return slices.Index(depths, slices.Min(depths))
}

// leastDepth returns how deep the shallowest value of the type is, or -1 if none is finite.
func (t *Type) leastDepth() int {
	open := map[*Type]bool{} // the types of which no value is known yet
	t.search(func(*Type) bool { return false }, func(*Type) bool { return true }, open)
	for depth := 0; ; depth++ {
		var closed []*Type
		for part := range open {
			needed := slices.DeleteFunc(part.parts(), func(inner *Type) bool { return !open[inner] })
			isInline := part.Kind == Struct || part.Kind == Tuple || part.IsArray()
			if part.Kind == Union && len(needed) < len(part.Fields) || part.Kind != Union && (!isInline || len(needed) == 0) {
				closed = append(closed, part)
			}
		}
		if slices.Contains(closed, t) {
			return depth
		} else if len(closed) == 0 {
			return -1
		}
		for _, part := range closed {
			delete(open, part)
		}
	}
}

// Count returns the number of plain values in v. Each byte of a string is one,
// since a loop over the string takes that many steps.
func Count(v any) int64 {
	var n int64
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			n += Count(item)
		}
	case []Entry:
		for _, entry := range v {
			n += Count(entry.Key) + Count(entry.Value)
		}
	case Variant:
		n = Count(v.Value)
	case *Default:
		n = Count(v.Value)
	case string:
		n = int64(max(1, len(v)))
	default:
		n = 1
	}
	return n
}
