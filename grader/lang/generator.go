package lang

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/value"
)

// GeneratorSyntax is how a language spells a generator's code, in formats for package fmt.
type GeneratorSyntax struct {
	// Values are random values. %[1]s is the size, %[2]s an item, %[3]s its type, %[4]s a
	// key and %[5]s the key's type. A kind that is left out is made as an Int is.
	// That of a tuple or a union takes only its parts, with commas between them.
	Values  map[value.Kind]string
	Forms   map[value.Form]string // like Values, for the slices that are not lists
	Rune    string                // a random character
	Convert string                // takes a declared or narrow type and a value, if the language must convert that
	Either  string                // takes an expression for a size above 0, the size, and one for 0
	Link    string                // like Values: a pointer to a struct, which is nothing at size 0
	Smaller string                // a random size below the size
	Name    func(string) string

	Assign, Return string // statements of the generator's body
	// Object is the body for a class. It takes the constructor's call, the number of
	// methods, and a Choice for each, which takes its number and its call.
	Object, Choice string
	Function       func(*value.Signature) string // its name
	Field          string                        // takes a field's name and its value
	Maker          string                        // a function that makes a struct: takes the struct's name, its own and the fields
}

// Write fills the stub of a generator's file, in which unwritten stands for each body. The
// result works as it is, for the author to narrow down.
func (syntax GeneratorSyntax) Write(stub, unwritten string, declared *value.Declarations) string {
	w := generatorWriter{syntax, map[string]string{}}
	for _, f := range declared.Functions {
		if f.Role == value.Constructor {
			stub = strings.Replace(stub, unwritten, w.objectBody(declared), 1)
		} else if f.Role == value.Function && HasParams(f) {
			stub = strings.Replace(stub, unwritten, w.body(f.Params), 1)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.makers)) {
		stub += w.makers[name]
	}
	return stub
}

func (w generatorWriter) objectBody(class *value.Declarations) string {
	call := func(f *value.Signature) string {
		var args []string
		for _, param := range f.Params {
			args = append(args, w.argument(param, 1))
		}
		return w.Function(f) + "(" + strings.Join(args, ", ") + ")"
	}
	choices := ""
	for i, method := range class.Functions[1:] {
		choices += fmt.Sprintf(w.Choice, i, call(method))
	}
	return fmt.Sprintf(w.Object, call(class.Functions[0]), len(class.Functions)-1, choices)
}

type generatorWriter struct {
	GeneratorSyntax
	makers map[string]string // a function for each struct
}

func (w generatorWriter) body(params []value.Field) (body string) {
	if len(params) == 1 && params[0].Type.String() == "int" {
		return fmt.Sprintf(w.Return, "size")
	}
	names := make([]string, len(params))
	for i, param := range params {
		if names[i] = w.Name(param.Name); slices.Contains(strings.Fields("_ size rng min range new big set tuple frozenset"), names[i]) {
			names[i] += "_"
		}
		body += fmt.Sprintf(w.Assign, names[i], w.argument(param, 0))
	}
	return body + fmt.Sprintf(w.Return, strings.Join(names, ", "))
}

func (w generatorWriter) argument(param value.Field, depth int) string {
	if param.OnlyDefault() {
		return param.Default.Text
	}
	return w.value(param.Type, "size", "size", depth)
}

// value returns an expression for a t of the given size. Structs within it get
// the inner size, which is where recursion ends. Only the outermost list grows.
func (w generatorWriter) value(t *value.Type, size, inner string, depth int) string {
	switch {
	case t.Kind == value.Struct:
		return w.make(t) + "(" + inner + ", rng)"
	case t.Name == value.AnyName:
		return w.value(value.Number, size, inner, depth)
	case t.Kind == value.Tuple || t.Kind == value.Union:
		return w.fields(t, size, inner, depth)
	case w.Convert != "" && (t.Name != "" || t.Basic != "" || t.IsArray()):
		return fmt.Sprintf(w.Convert, t, w.unconverted(t, size, inner, depth))
	}
	return w.unconverted(t, size, inner, depth)
}

func (w generatorWriter) unconverted(t *value.Type, size, inner string, depth int) string {
	pattern := cmp.Or(w.Forms[t.Form], w.Values[t.Kind], w.Values[value.Int])
	parts := []any{size, "", "", "", ""}
	switch {
	case t.IsRune():
		pattern = w.Rune
	case t.Basic != "":
		parts[0] = "min(size, 100)"
	case t.IsArray():
		parts[0] = strconv.Itoa(t.Len)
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

// fields returns an expression for a tuple or a union.
func (w generatorWriter) fields(t *value.Type, size, inner string, depth int) string {
	var all, ending []string // ending are the options that do not lead back to the union
	for _, field := range t.Fields {
		all = append(all, w.value(field.Type, size, inner, depth))
		if !field.Type.Has(func(part *value.Type) bool { return part == t }) {
			ending = append(ending, w.value(field.Type, size, size, depth))
		}
	}
	if len(all) == 1 {
		all[0] += ","
	}
	written := fmt.Sprintf(w.Values[t.Kind], strings.Join(all, ", "))
	if t.Kind == value.Union && len(ending) > 0 && len(ending) < len(all) {
		return fmt.Sprintf(w.Either, written, size, ending[0])
	}
	return written
}

// make returns the name of the function that makes a struct.
func (w generatorWriter) make(t *value.Type) string {
	name := w.Name("random" + t.Name)
	if _, known := w.makers[name]; known {
		return name
	}
	w.makers[name] = ""
	isLink := func(field value.Field) bool { return field.Type.Kind != value.Struct && field.Type.Uses(value.Struct) }
	less := w.Smaller
	if links := lists.Filter(t.Fields, isLink); len(links) == 1 && links[0].Type.Kind == value.Pointer {
		less = "size - 1" // a chain
	}
	fields := ""
	for _, field := range t.Fields {
		inner := "size"
		if isLink(field) {
			inner = less
		}
		if !t.Python {
			field.Name = w.Name(field.Name)
		}
		fields += fmt.Sprintf(w.Field, field.Name, w.value(field.Type, "size", inner, 1))
	}
	w.makers[name] = fmt.Sprintf(w.Maker, t.Name, name, fields)
	return name
}
