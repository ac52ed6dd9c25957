// Package value knows the types that a signature may use, and reads, encodes,
// compares and prints their values.
//
// A value is a plain Go value whose form follows its [Type]:
//
//	Bool                  bool
//	Int, Int64, Random    int64
//	Uint64, BigInt        *big.Int
//	Float                 float64
//	String                string
//	Slice, Tuple, Struct  []any
//	Map                   []Entry, sorted by key
//	Pointer               nil, or the value pointed to
package value

import "strings"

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
	Pointer
	Struct
	Tuple  // the parameters, or several results
	Random // a generator's random source, sent as its seed
)

// Limits on any one value.
const (
	MaxDepth = 10_000
	MaxBytes = 32 << 20 // when encoded
)

// A Type describes values.
type Type struct {
	Kind      Kind
	Name      string  // of a struct
	Key, Elem *Type   // of a map, slice or pointer
	Fields    []Field // of a struct or tuple
}

// The two types in which etude and its harnesses talk to each other.
var (
	Text   = &Type{Kind: String}
	Number = &Type{Kind: Int}
)

// A Field is a parameter, a result or a member of a struct.
type Field struct {
	Name string
	Type *Type
}

// An Entry is one pair of a map.
type Entry struct{ Key, Value any }

var basicNames = map[Kind]string{
	Bool: "bool", Int: "int", Int64: "int64", Uint64: "uint64", BigInt: "*big.Int",
	Float: "float64", String: "string", Random: "*rand.Rand",
}

// String spells the type as Go does.
func (t *Type) String() string {
	switch t.Kind {
	case Slice:
		return "[]" + t.Elem.String()
	case Map:
		return "map[" + t.Key.String() + "]" + t.Elem.String()
	case Pointer:
		return "*" + t.Elem.String()
	case Struct:
		return t.Name
	case Tuple:
		parts := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			parts[i] = field.Type.String()
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return basicNames[t.Kind]
}

// Item returns the type of the i-th item of a slice, tuple or struct.
func (t *Type) Item(i int) *Type {
	if t.Kind == Slice {
		return t.Elem
	}
	return t.Fields[i].Type
}

// Uses reports whether a value of the type can hold one of the given kind.
func (t *Type) Uses(kind Kind) bool { return t.uses(kind, map[*Type]bool{}) }

func (t *Type) uses(kind Kind, seen map[*Type]bool) bool {
	if t == nil || seen[t] {
		return false
	}
	seen[t] = true
	found := t.Kind == kind || t.Key.uses(kind, seen) || t.Elem.uses(kind, seen)
	for _, field := range t.Fields {
		found = found || field.Type.uses(kind, seen)
	}
	return found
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
	case string:
		n = int64(max(1, len(v)))
	default:
		n = 1
	}
	return n
}
