package author

import (
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/value"
)

// A dialect spells random values in one language. In its patterns, %[1]s is
// the size, %[2]s an item, %[3]s its type, %[4]s a key and %[5]s the key's type.
type dialect struct {
	values map[value.Kind]string
	link   string            // a pointer that is nothing at size 0
	less   string            // a random size below the size
	uses   map[string]string // helper functions, by a text that calls them
	name   func(string) string

	assign, leave string // of the generator's body
	field, maker  string // of a struct's maker, which takes its name, the maker's and the fields
}

func dialectOf(language string) dialect {
	if language == "python" {
		return dialect{
			values: map[value.Kind]string{
				value.Bool: "rng.random() < 0.5", value.Int: "rng.randint(0, %[1]s)", value.Float: "rng.uniform(0, %[1]s)",
				value.BigInt: "rng.randrange(10**30)", value.String: `"".join(rng.choices("abc", k=%[1]s))`,
				value.Slice: "[%[2]s for _ in range(%[1]s)]", value.Map: "{%[4]s: %[2]s for _ in range(%[1]s)}",
				value.Pointer: "%[2]s if rng.random() < 0.8 else None",
			},
			link: "%[2]s if %[1]s > 0 else None", less: "rng.randrange(size)", name: python.Name,
			assign: "    %s = %s\n", leave: "    return %s\n", field: "        %s=%s,\n",
			maker: "\n\ndef %[2]s(size: int, rng: random.Random) -> %[1]s:\n    return %[1]s(\n%[3]s    )\n",
		}
	}
	return dialect{
		values: map[value.Kind]string{
			value.Bool: "rng.IntN(2) == 0", value.Int: "rng.IntN(%[1]s + 1)", value.Float: "rng.Float64() * float64(%[1]s)",
			value.Int64: "int64(rng.IntN(%[1]s + 1))", value.Uint64: "uint64(rng.IntN(%[1]s + 1))",
			value.BigInt: "new(big.Int).SetUint64(rng.Uint64())", value.String: "textOf(%[1]s, rng)",
			value.Slice:   "listOf(%[1]s, func() %[3]s { return %[2]s })",
			value.Map:     "mapOf(%[1]s, func() (%[5]s, %[3]s) { return %[4]s, %[2]s })",
			value.Pointer: "pointerIf(rng.IntN(5) > 0, func() %[3]s { return %[2]s })",
		},
		link: "pointerIf(%[1]s > 0, func() %[3]s { return %[2]s })", less: "rng.IntN(size)", name: func(name string) string { return name },
		uses:   map[string]string{"textOf(": "text.go", "listOf(": "list.go", "mapOf(": "map.go", "pointerIf(": "pointer.go"},
		assign: "%s := %s\n", leave: "return %s\n", field: "%s: %s,\n",
		maker: "\nfunc %[2]s(size int, rng *rand.Rand) %[1]s {\nreturn %[1]s{\n%[3]s}\n}\n",
	}
}

// generator returns one that works as it is, for the author to narrow down.
func (s *skeleton) generator() string {
	if s.Kind == "program" {
		return template("generate" + s.course.Extension(s.Helpers))
	}
	w := generatorWriter{dialect: dialectOf(s.Helpers), makers: map[string]string{}}
	body, signature := w.body(s.signature.Params), s.signature.Generator()
	const how = " for one case.\n\nThey should grow with size, and every random choice must come from rng."
	var source string
	if s.Helpers == "python" {
		source = python.Stub(signature, "Return the arguments of "+python.Name(s.signature.Name)+how+"\n")
		source = strings.Replace(source, "    raise NotImplementedError\n", body, 1)
	} else {
		source = golang.Stub("hidden", signature, "Generate returns the arguments of "+s.signature.Name+how)
		source = strings.Replace(source, "panic(\"not implemented\")\n", body, 1)
	}
	for _, name := range slices.Sorted(maps.Keys(w.makers)) {
		source += w.makers[name]
	}
	for _, call := range slices.Sorted(maps.Keys(w.uses)) {
		if strings.Contains(source, call) {
			source += "\n" + template(w.uses[call])
		}
	}
	if formatted, err := format.Source([]byte(source)); s.Helpers == "go" && err == nil {
		return string(formatted)
	}
	return source
}

type generatorWriter struct {
	dialect
	makers map[string]string // a function for each struct
}

func (w generatorWriter) body(params []value.Field) (body string) {
	if len(params) == 1 && params[0].Type.Kind == value.Int {
		return fmt.Sprintf(w.leave, "size")
	}
	names := make([]string, len(params))
	for i, param := range params {
		if names[i] = w.name(param.Name); slices.Contains(strings.Fields("_ size rng min range new big"), names[i]) {
			names[i] += "_"
		}
		body += fmt.Sprintf(w.assign, names[i], w.value(param.Type, "size", "size", 0))
	}
	return body + fmt.Sprintf(w.leave, strings.Join(names, ", "))
}

// value returns an expression for a t of the given size. Structs within it get
// the inner size, which is where recursion ends. Only the outermost list grows.
func (w generatorWriter) value(t *value.Type, size, inner string, depth int) string {
	pattern, ok := w.values[t.Kind]
	parts := []any{size, "", "", "", ""}
	switch {
	case t.Kind == value.Struct:
		return w.make(t) + "(" + inner + ", rng)"
	case !ok: // Python has one kind of integer
		pattern = w.values[value.Int]
	case t.Kind == value.Pointer:
		if parts[1], parts[2] = w.value(t.Elem, size, inner, depth), t.Elem.String(); t.Uses(value.Struct) {
			pattern = w.link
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
	name := w.name("random" + t.Name)
	if _, known := w.makers[name]; known {
		return name
	}
	w.makers[name] = ""
	isLink := func(field value.Field) bool { return field.Type.Elem != nil && field.Type.Uses(value.Struct) }
	less := w.less
	if links := slices.DeleteFunc(slices.Clone(t.Fields), func(f value.Field) bool { return !isLink(f) }); len(links) == 1 && links[0].Type.Kind == value.Pointer {
		less = "size - 1" // a chain
	}
	fields := ""
	for _, field := range t.Fields {
		inner := "size"
		if isLink(field) {
			inner = less
		}
		fields += fmt.Sprintf(w.field, w.name(field.Name), w.value(field.Type, "size", inner, 1))
	}
	w.makers[name] = fmt.Sprintf(w.maker, t.Name, name, fields)
	return name
}
