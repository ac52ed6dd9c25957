package python

import (
	"fmt"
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

func annotation(t *value.Type) string {
	switch t.Kind {
	case value.Bool:
		return "bool"
	case value.Float:
		return "float"
	case value.String:
		return "str"
	case value.Random:
		return "random.Random"
	case value.Slice:
		return "list[" + annotation(t.Elem) + "]"
	case value.Map:
		return "dict[" + annotation(t.Key) + ", " + annotation(t.Elem) + "]"
	case value.Pointer:
		return annotation(t.Elem) + " | None"
	case value.Struct:
		return t.Name
	case value.Tuple:
		if len(t.Fields) == 0 {
			return "None"
		}
		parts := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			parts[i] = annotation(field.Type)
		}
		return "tuple[" + strings.Join(parts, ", ") + "]"
	}
	return "int"
}

func definition(signature *value.Signature) string {
	if signature.Python {
		return signature.String()
	}
	return signature.Definition(Name)
}

// Stub returns a file that declares the signature's structs and its function,
// with a comment, and is yet to be implemented. With no signature it is a
// program.
func Stub(signature *value.Signature, comment string) string {
	comment = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n\n", "\n\n    ", "\n", "\n    ").Replace(comment)
	body := fmt.Sprintf(":\n    \"\"\"%s\"\"\"\n    raise NotImplementedError\n", comment)
	if signature == nil {
		return "def main() -> None" + body + "\n\nif __name__ == \"__main__\":\n    main()\n"
	}
	var imports, parts []string
	if signature.Uses(value.Random) {
		imports = append(imports, "import random")
	}
	if len(signature.Structs) > 0 {
		imports = slices.Concat([]string{"from __future__ import annotations\n"}, imports, []string{"from dataclasses import dataclass"})
	}
	if len(imports) > 0 {
		parts = append(parts, strings.Join(imports, "\n")+"\n")
	}
	for _, t := range signature.Structs {
		parts = append(parts, dataclass(t))
	}
	return strings.Join(append(parts, definition(signature)+body), "\n\n")
}

// dataclass lets the links at the end of a struct default to None, as the
// leaves of a tree want.
func dataclass(t *value.Type) string {
	fields, optional := "", true
	for _, field := range slices.Backward(t.Fields) {
		line := "    " + Name(field.Name) + ": " + annotation(field.Type)
		if optional = optional && field.Type.Kind == value.Pointer; optional {
			line += " = None"
		}
		fields = line + "\n" + fields
	}
	if fields == "" {
		fields = "    pass\n"
	}
	return "@dataclass\nclass " + t.Name + ":\n" + fields
}
