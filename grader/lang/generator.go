package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/value"
)

// GeneratorSyntax is how a language spells a generator's code, in formats for package fmt.
type GeneratorSyntax struct {
	// Values are random values. %[1]s is the size, %[2]s an item, %[3]s its type, %[4]s a
	// key and %[5]s the key's type. A kind that is left out is made as an Int is.
	Values  map[value.Kind]string
	Link    string // like Values: a pointer to a struct, which is nothing at size 0
	Smaller string // a random size below the size
	Name    func(string) string

	Assign, Return string // statements of the generator's body
	Field          string // takes a field's name and its value
	Maker          string // a function that makes a struct: takes the struct's name, its own and the fields
}

// Write returns the body of a generator that works as it is, for the author to
// narrow down, and the functions that it calls to make structs.
func (syntax GeneratorSyntax) Write(params []value.Field) (body, makers string) {
	w := generatorWriter{syntax, map[string]string{}}
	body = w.body(params)
	for _, name := range slices.Sorted(maps.Keys(w.makers)) {
		makers += w.makers[name]
	}
	return body, makers
}

type generatorWriter struct {
	GeneratorSyntax
	makers map[string]string // a function for each struct
}

func (w generatorWriter) body(params []value.Field) (body string) {
	if len(params) == 1 && params[0].Type.Kind == value.Int {
		return fmt.Sprintf(w.Return, "size")
	}
	names := make([]string, len(params))
	for i, param := range params {
		if names[i] = w.Name(param.Name); slices.Contains(strings.Fields("_ size rng min range new big"), names[i]) {
			names[i] += "_"
		}
		body += fmt.Sprintf(w.Assign, names[i], w.value(param.Type, "size", "size", 0))
	}
	return body + fmt.Sprintf(w.Return, strings.Join(names, ", "))
}

// value returns an expression for a t of the given size. Structs within it get
// the inner size, which is where recursion ends. Only the outermost list grows.
func (w generatorWriter) value(t *value.Type, size, inner string, depth int) string {
	pattern, ok := w.Values[t.Kind]
	parts := []any{size, "", "", "", ""}
	switch {
	case t.Kind == value.Struct:
		return w.make(t) + "(" + inner + ", rng)"
	case !ok:
		pattern = w.Values[value.Int]
	case t.Kind == value.Pointer:
		if parts[1], parts[2] = w.value(t.Elem, size, inner, depth), t.Elem.String(); t.Uses(value.Struct) {
			pattern = w.Link
		}
	case depth > 0 && (t.Kind == value.String || t.Elem != nil):
		parts[0] = "min(size, 3)"
	}
	if t.Kind == value.Slice || t.Kind == value.Map {
		parts[1], parts[2] = w.value(t.Elem, size, inner, depth+1), t.Elem.String()
	}
	if t.Kind == value.Map {
		parts[3], parts[4] = w.value(t.Key, size, inner, depth+1), t.Key.String()
	}
	if !strings.Contains(pattern, "%[") {
		return pattern
	}
	return fmt.Sprintf(pattern, parts...)
}

// make returns the name of the function that makes a struct.
func (w generatorWriter) make(t *value.Type) string {
	name := w.Name("random" + t.Name)
	if _, known := w.makers[name]; known {
		return name
	}
	w.makers[name] = ""
	isLink := func(field value.Field) bool { return field.Type.Elem != nil && field.Type.Uses(value.Struct) }
	less := w.Smaller
	if links := slices.DeleteFunc(slices.Clone(t.Fields), func(f value.Field) bool { return !isLink(f) }); len(links) == 1 && links[0].Type.Kind == value.Pointer {
		less = "size - 1" // a chain
	}
	fields := ""
	for _, field := range t.Fields {
		inner := "size"
		if isLink(field) {
			inner = less
		}
		fields += fmt.Sprintf(w.Field, w.Name(field.Name), w.value(field.Type, "size", inner, 1))
	}
	w.makers[name] = fmt.Sprintf(w.Maker, t.Name, name, fields)
	return name
}
