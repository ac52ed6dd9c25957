package python

import (
	"cmp"
	"slices"
	"strings"

	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// keywords are those of Python that Go allows as names.
var keywords = strings.Fields("and as assert async await class def del elif except finally from global in is lambda " +
	"nonlocal not or pass raise try while with yield")

// Name returns the Python name of a function, a parameter or a field.
func Name(name string) string {
	if name = text.Snake(name); slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

// naming returns what gives Python's names to declarations. Those in its own notation have them.
func naming(isPython bool) func(string) string {
	if isPython {
		return value.Plain.Name
	}
	return Name
}

func definition(f *value.Signature) string { return f.Definition(naming(f.Python)) }

// newStub returns a file that declares the types, and functions or a class that have comments and are yet to be written.
func newStub(d *value.Declarations, comment func(*value.Signature) string) string {
	var parts, functions []string
	if lines := imports(d); lines != "" {
		parts = append(parts, lines)
	}
	for _, t := range d.Structs {
		parts = append(parts, dataclass(t))
	}
	aliases := ""
	for _, t := range d.Named {
		aliases += t.Name + " = " + t.Underlying().Annotation() + "\n"
	}
	if aliases != "" {
		parts = append(parts, aliases)
	}
	for _, f := range d.Functions {
		functions = append(functions, definition(f)+unwrittenBody(comment(f)))
	}
	if d.Class != "" {
		functions = []string{"class " + d.Class + ":\n" + text.Indent(strings.Join(functions, "\n"), "    ")}
	}
	return strings.Join(append(parts, functions...), "\n\n")
}

var firstDefinition = text.Pattern(`(?m)^(@|class |def )`)

func declareErrors(stub string, classes []string) string {
	standard, declared := strings.Fields(names), ""
	for _, class := range classes {
		if !slices.Contains(standard, class) {
			declared += "class " + class + "(Exception):\n    pass\n\n\n"
		}
	}
	at := firstDefinition().FindStringIndex(stub)[0]
	return stub[:at] + declared + stub[at:]
}

func unwrittenBody(comment string) string {
	comment = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(comment)
	return ":\n" + text.Indent(`"""`+comment+"\"\"\"\nraise NotImplementedError\n", "    ")
}

// imports returns those that the declarations need.
func imports(d *value.Declarations) string {
	// Where a function's own parameter or result is of any type, it has no annotation.
	annotated, needsField := &value.Type{Kind: value.Tuple}, false
	for _, f := range d.Functions {
		annotated.Fields = slices.Concat(annotated.Fields, f.Params, []value.Field{{Type: f.Output()}})
	}
	annotated.Fields = slices.DeleteFunc(annotated.Fields, func(f value.Field) bool { return f.Type.Name == value.AnyName })
	for _, t := range slices.Concat(d.Structs, d.Named) {
		annotated.Fields = append(annotated.Fields, value.Field{Type: t})
		needsField = needsField || t.Kind == value.Struct && strings.Contains(dataclass(t), "= field(")
	}
	lines := ""
	add := func(needed bool, line string) {
		if needed {
			lines += line
		}
	}
	add(len(d.Structs) > 0, "from __future__ import annotations\n\n")
	add(annotated.Uses(value.Random), "import random\n")
	add(annotated.Has(func(t *value.Type) bool { return t.Form == value.Iterator }), "from collections.abc import Iterator\n")
	add(len(d.Structs) > 0 && !needsField, "from dataclasses import dataclass\n")
	add(needsField, "from dataclasses import dataclass, field\n")
	add(annotated.Has(func(t *value.Type) bool { return t.Name == value.AnyName }), "from typing import Any\n")
	add(annotated.Has((*value.Type).IsNumpy), "import numpy as np\n")
	return lines
}

// dataclass lets the links at the end of a Go struct default to None, as the
// leaves of a tree want.
func dataclass(t *value.Type) string {
	fields, optional := "", !t.Python
	for _, field := range slices.Backward(t.Fields) {
		line := "    " + field.Annotated(naming(t.Python))
		if optional = optional && field.Type.Kind == value.Pointer; optional {
			line += " = None"
		}
		fields = line + "\n" + fields
	}
	decorator := "@dataclass"
	if t.Frozen {
		decorator += "(frozen=True)"
	}
	return decorator + "\nclass " + t.Name + ":\n" + cmp.Or(fields, "    pass\n")
}
