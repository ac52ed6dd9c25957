package golang

import (
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// glueFile is the name of all generated code. No solution can have it.
const glueFile = "etude-glue.go"

// unit returns the solution and its glue as a main package.
func (s *solution) unit() unit {
	// Serving from the last init leaves the student's own main, if any, alone.
	glue := s.gluedFile() + "func init() { " + s.prefix + ".Serve() }\n"
	if s.declaration("main") == nil {
		glue += "func main() {}\n"
	}
	files := s.texts("main")
	files[glueFile] = glue
	return unit{path: "main", files: files}
}

func (s *solution) gluedFile() string {
	return fmt.Sprintf("package main\n%s\nconst %sname = %q\n", s.glue, s.prefix, s.name)
}

// A glue writes the code that moves a signature's values to and from the
// harness. Plain code links faster than reflection. In it, $ stands for the
// solution's prefix.
type glue struct {
	functions strings.Builder
	written   map[string]string // the functions' names, by direction and type
}

func (s *solution) writeGlue() string {
	imports := s.importHarness("") + "\n"
	if s.Mode == lang.RunMain {
		return imports + strings.ReplaceAll("func init() { $.Program($name, main) }", "$", s.prefix)
	}
	g := glue{written: map[string]string{}}
	call := g.dispatch(s)
	if s.Records != nil {
		call += g.recorder(s.Records)
	}
	for _, t := range s.undeclared() {
		call += spellHarness(typeDeclaration(t)) + "\n"
	}
	call += g.functions.String()
	for _, used := range []string{"big", "random"} {
		if strings.Contains(call, "$"+used+".") {
			imports += s.importHarness(used) + "\n"
		}
	}
	return imports + strings.ReplaceAll(call, "$", s.prefix)
}

// undeclared returns the types that a generator or a checker leaves to the glue.
func (s *solution) undeclared() []*value.Type {
	return slices.DeleteFunc(slices.Concat(s.Signature.Structs, s.Signature.Named), func(t *value.Type) bool { return !s.Helper || s.declaration(t.Name) != nil })
}

var spellHarness = strings.NewReplacer("big.Int", "$big.Int", "rand.Rand", "$random.Rand").Replace

func spell(t *value.Type) string { return spellHarness(t.String()) }

// provided names the harness's own reader for a type; its writer has "Put" in front.
var provided = map[string]string{
	"bool": "Bool", "int": "Int", "int64": "Int64", "uint64": "Uint64", "float64": "Float64", "string": "String", "[]int": "Ints",
	"rune": "Rune",
}

// scalarBase returns the provided type to and from which a number, a bool or a string is converted, or else nil.
func scalarBase(t *value.Type) *value.Type {
	switch {
	case t.Elem != nil || t.Kind == value.Struct:
		return nil
	case t.IsRune():
		return t.Underlying()
	case t.Kind == value.Int:
		return &value.Type{Kind: value.Int64}
	}
	return &value.Type{Kind: t.Kind}
}

// define writes a function once. Its name is known first, for recursive types.
func (g *glue) define(key string, rest func() string) string {
	name, ok := g.written[key]
	if !ok {
		name = fmt.Sprint("$f", len(g.written))
		g.written[key] = name
		text := rest()
		fmt.Fprintf(&g.functions, "//go:noinline\nfunc %s%s\n", name, text)
	}
	return name
}

func (g *glue) reader(t *value.Type) string {
	switch name := provided[t.String()]; {
	case name != "":
		return "$." + name
	case t.Kind == value.BigInt:
		return "$big.Read"
	case t.Kind == value.Random:
		return "$random.Read"
	}
	return g.define("read "+t.String(), func() string { return fmt.Sprintf("() ($v %s) { %s; return }", spell(t), g.read(t)) })
}

func (g *glue) read(t *value.Type) string {
	if base := scalarBase(t); base != nil {
		return fmt.Sprintf("$v = %s(%s())", spell(t), g.reader(base))
	}
	switch t.Kind {
	case value.Slice:
		start, item := fmt.Sprintf("$v = make(%s, $.Length())", spell(t)), spell(t.Elem)+"($.Number())"
		if t.IsArray() {
			start = "$.Tuple(); $.Length()"
		}
		if t.Elem.Kind != value.Int && t.Elem.Kind != value.Int64 {
			item = g.reader(t.Elem) + "()"
		}
		return fmt.Sprintf("%s; for $i := range $v { $v[$i] = %s }", start, item)
	case value.Map:
		return fmt.Sprintf("$v = %s{}; for range $.Length() { $k := %s(); $v[$k] = %s() }", spell(t), g.reader(t.Key), g.reader(t.Elem))
	case value.Pointer:
		return fmt.Sprintf("if !$.Nothing() { $e := %s(); $v = &$e }", g.reader(t.Elem))
	}
	code := "$.Struct()"
	for _, field := range t.Fields {
		code += fmt.Sprintf("; $v.%s = %s()", field.Name, g.reader(field.Type))
	}
	return code
}

func (g *glue) writer(t *value.Type) string {
	if name := provided[t.String()]; name != "" {
		return "$.Put" + name
	} else if t.Kind == value.BigInt {
		return "$big.Put"
	}
	return g.define("write "+t.String(), func() string { return fmt.Sprintf("($v %s) { %s }", spell(t), g.write(t)) })
}

func (g *glue) write(t *value.Type) string {
	if base := scalarBase(t); base != nil {
		return fmt.Sprintf("%s(%s($v))", g.writer(base), base)
	}
	switch t.Kind {
	case value.Slice:
		return fmt.Sprintf("$.PutLength('l', len($v)); for _, $e := range $v { %s($e) }", g.writer(t.Elem))
	case value.Map:
		return fmt.Sprintf("$.PutLength('m', len($v)); for $k, $e := range $v { %s($k); %s($e) }", g.writer(t.Key), g.writer(t.Elem))
	case value.Pointer:
		return fmt.Sprintf("if $v == nil { $.PutTag('n') } else { %s(*$v) }", g.writer(t.Elem))
	}
	code := fmt.Sprintf("$.PutStruct(%q, %d)", t.Name, len(t.Fields))
	for _, field := range t.Fields {
		code += fmt.Sprintf("; %s($v.%s)", g.writer(field.Type), field.Name)
	}
	return code + "; $.EndStruct()"
}

func typeDeclaration(t *value.Type) string {
	if t.Kind != value.Struct {
		return fmt.Sprintf("type %s %s", t.Name, t.Underlying())
	}
	fields := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		fields[i] = field.Name + " " + field.Type.String()
	}
	return fmt.Sprintf("type %s struct { %s }", t.Name, strings.Join(fields, "; "))
}
