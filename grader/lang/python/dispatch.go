package python

import (
	"fmt"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// declaredType has the arguments of the harness's dispatch.Declared.
var declaredType = &value.Type{Kind: value.Tuple, Fields: []value.Field{
	{Name: "name", Type: value.Text}, {Name: "noun", Type: value.Text}, {Name: "arity", Type: value.Number},
	{Name: "errors", Type: value.Text}, {Name: "wanted", Type: value.Text},
}}

// encodeFunctions tells the harness what it may be asked to call.
func encodeFunctions(source lang.Source) []byte {
	var declared []any
	for _, f := range source.Functions() {
		errors := strings.Join(source.Observed.Raises, " ")
		if !f.Fails && !f.Python {
			errors = ""
		} else if f.Fails && errors == "" {
			errors = "ValueError"
		}
		noun := map[value.Role]string{value.Function: "function", value.Constructor: "class", value.Method: "method"}[f.Role]
		declared = append(declared, []any{style.Function(f), noun, int64(len(f.Params)), errors, "the exercise needs exactly: " + definition(f)})
	}
	return value.Encode(declared, &value.Type{Kind: value.Slice, Elem: declaredType})
}

// recorder returns the name and the source of the class that a generator is given, if any.
func recorder(class *value.Declarations) (name, source string) {
	if class == nil {
		return "", ""
	}
	source = "from __future__ import annotations\n"
	if class.Python && len(class.Structs) > 0 { // a parameter's default may be one of them
		source = imports(class)
		for _, t := range class.Structs {
			source += dataclass(t)
		}
	}
	source += "class " + class.Class + ":\n"
	for i, f := range class.Functions {
		var params []string
		for n := range f.Params {
			params = append(params, style.Parameter(f, n))
		}
		source += fmt.Sprintf("    @_recorded(%d)\n    %s: return [%s]\n", i, definition(f), strings.Join(params, ", "))
	}
	return class.Class, source
}
