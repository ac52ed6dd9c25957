package value

import (
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

var (
	pythonKinds = map[string]Kind{"None": None, "bool": Bool, "int": Int, "float": Float, "str": String}
	pythonForms = map[string]Form{
		"list": List, "List": List, "set": Set, "Set": Set, "frozenset": FrozenSet, "FrozenSet": FrozenSet,
		"Iterator": Iterator, "Generator": Iterator,
	}
	pythonTypeNames = strings.Fields("int float bool str None list tuple set frozenset dict Iterator Any")
)

func pythonType(kind Kind) *Type { return &Type{Kind: kind, Python: true} }

func pythonSlice(form Form, elem *Type) *Type {
	return &Type{Kind: Slice, Form: form, Elem: elem, Python: true}
}

// newAny returns the union of all types but the dataclasses.
func newAny() *Type {
	all := &Type{Kind: Pointer, Name: AnyName, Elem: pythonType(Union), Python: true}
	all.Elem.addFields([]*Type{
		pythonType(Bool), pythonType(Int), pythonType(Float), pythonType(String), pythonSlice(List, all), pythonSlice(OpenTuple, all),
		pythonSlice(Set, all), pythonSlice(FrozenSet, all), {Kind: Map, Key: all, Elem: all, Python: true}, pythonSlice(Iterator, all),
	})
	return all
}

// Any returns the union of Python's types and the given dataclasses.
func Any(structs []*Type) *Type {
	all := newAny()
	all.Elem.addFields(structs)
	return all
}

// readType reads an annotation.
func (r *pyReader) readType(c *cursor, depth int) *Type {
	if depth > MaxLiteralDepth {
		c.fail(c.peek(0).at, "nested deeper than the limit of %s", text.Count(MaxLiteralDepth, "level"))
	}
	options := []*Type{r.readOption(c, depth+1)}
	for c.accept("|") {
		options = append(options, r.readOption(c, depth+1))
	}
	return r.union(options)
}

func (r *pyReader) union(types []*Type) *Type {
	if len(types) == 1 {
		return types[0]
	} else if slices.Contains(types, r.any) {
		return r.any
	}
	union, optional := pythonType(Union), false
	for _, t := range types {
		optional = optional || t.Kind == None || t.Kind == Pointer
		if t.Kind == Pointer {
			t = t.Elem
		}
		options := []Field{{Type: t}}
		if t.Kind == Union {
			options = t.Fields
		}
		for _, option := range options {
			if t.Kind != None && !slices.ContainsFunc(union.Fields, func(f Field) bool { return f.Type.String() == option.Type.String() }) {
				union.Fields = append(union.Fields, option)
			}
		}
	}
	if len(union.Fields) == 0 {
		return pythonType(None)
	} else if len(union.Fields) == 1 {
		union = union.Fields[0].Type
	}
	if optional {
		return &Type{Kind: Pointer, Elem: union, Python: true}
	}
	return union
}

func (r *pyReader) readOption(c *cursor, depth int) *Type {
	first := c.peek(0)
	if first.kind == stringToken {
		return r.readQuoted(c, depth)
	} else if first.kind != nameToken {
		c.unexpected("a type")
	}
	name := c.dottedName()
	if t := r.types[name]; t != nil {
		return t
	} else if kind, ok := pythonKinds[name]; ok {
		return pythonType(kind)
	} else if name == AnyName || name == "object" {
		return r.any
	} else if name == "ndarray" {
		return &Type{Kind: Slice, Elem: r.any, Python: true, Numpy: true}
	} else if name == "tuple" || name == "Tuple" {
		return r.readTuple(c, depth)
	}
	return r.readGeneric(c, name, first.at, depth)
}

// readQuoted reads a type in quotes, as in "Node | None".
func (r *pyReader) readQuoted(c *cursor, depth int) *Type {
	token := c.next()
	inner := &cursor{source: c.source}
	if err := catch(func() { inner.tokens = tokenize(c.unquote(token)).tokens }); err != nil {
		c.fail(token.at, "the string does not hold a type")
	}
	for i := range inner.tokens {
		inner.tokens[i].at += token.at + 1
		if inner.tokens[i].kind == stringToken {
			c.fail(token.at, "the string does not hold a type")
		}
	}
	inner.end = token.at
	t := r.readType(inner, depth)
	inner.expectEnd()
	return t
}

func (r *pyReader) readGeneric(c *cursor, name string, at, depth int) *Type {
	form, isSlice := pythonForms[name]
	count, known := map[string]int{"dict": 2, "Dict": 2, "Optional": 1, "Union": 0, "Generator": 0}[name]
	if !known && !isSlice {
		r.unknown(c, name, at)
	} else if !known {
		count = 1
	}
	args := slices.Repeat([]*Type{r.any}, max(1, count))
	if c.accept("[") {
		args = nil
		c.list("]", func() { args = append(args, r.readType(c, depth)) })
	}
	if len(args) == 0 || count > 0 && len(args) != count {
		c.fail(at, "%s takes %s in its brackets", name, text.Count(max(1, count), "type"))
	}
	t := pythonSlice(form, args[0])
	switch name {
	case "Optional":
		return r.union(append(args, pythonType(None)))
	case "Union":
		return r.union(args)
	case "dict", "Dict":
		t = &Type{Kind: Map, Key: args[0], Elem: args[1], Python: true}
	}
	if t.Kind == Map || t.IsSet() {
		r.later(checkPass, func() {
			if args[0].Has(unhashable) {
				c.fail(at, "%s is not hashable; use a tuple, a frozenset or @dataclass(frozen=True)", args[0])
			}
		})
	}
	return t
}

func (r *pyReader) unknown(c *cursor, name string, at int) {
	if name == r.Class {
		c.fail(at, "only plain values go in and out of a method, and an object of %s is none", name)
	}
	names := slices.Concat(pythonTypeNames, slices.Sorted(maps.Keys(r.types)))
	c.fail(at, "the type %s is not supported or not declared; %s", text.Clip(name, 60), text.Suggest(name, names))
}

func (r *pyReader) readTuple(c *cursor, depth int) *Type {
	if !c.accept("[") {
		return pythonSlice(OpenTuple, r.any)
	}
	t := pythonType(Tuple)
	if c.accept("(") {
		c.expect(")")
		c.expect("]")
		return t
	}
	c.list("]", func() {
		if len(t.Fields) == 1 && c.peek(1).text == "]" && c.accept("...") {
			t = pythonSlice(OpenTuple, t.Item(0))
		} else {
			t.Fields = append(t.Fields, Field{Type: r.readType(c, depth)})
		}
	})
	return t
}

// unhashable reports whether Python refuses a t as a key, whatever it holds.
func unhashable(t *Type) bool {
	return t.Kind == Map || t.Kind == Struct && !t.Frozen || t.Kind == Slice && t.Form != OpenTuple && t.Form != FrozenSet
}
