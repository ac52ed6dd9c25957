package python

import (
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// This file writes what the harness reads when it starts.

// load encodes the job, the fields of each struct, and the functions. An empty text is false.
func load(source lang.Source, reruns bool) []byte {
	when := func(set bool, text string) string {
		if !set {
			return ""
		}
		return text
	}
	tests := slices.DeleteFunc(testModules(source.Tests), func(name string) bool { return !isTestFile(name) })
	helpers := slices.DeleteFunc(testModules(source.Tests), isTestFile)
	var files []string
	for _, file := range slices.Concat(source.Files, source.GivenCode(".py")) {
		files = append(files, file.Name)
	}
	job := map[string]string{
		"mode": string(source.Mode), "files": strings.Join(files, "\n"), "tests": strings.Join(tests, "\n"), "seed": fmt.Sprint(source.Seed),
		"helper": when(source.Helper, "yes"), "raises": strings.Join(source.Observed.Raises, " "),
		"arguments": when(source.Observed.Arguments, "yes"), "printed": when(source.Observed.Printed, "yes"),
		"test helpers": strings.Join(helpers, "\n"), "pytest": when(needsPytest(source.Tests), "yes"),
		"prompts": when(source.IgnorePrompts, "ignore"), "reruns": when(reruns, "yes"),
		"trace": "", "strict": when(source.Signature.Python, "yes"),
	}
	if t := source.Trace; t != nil {
		job["trace"], job["maze"] = fmt.Sprint(t.Cells, t.Lines, t.Width, t.Costs, t.From), when(t.Maze, "yes")
	}
	job["records"], job["recorder"] = recorder(source.Records)
	job["own"] = fmt.Sprint(len(source.Files)) // of those files; the rest are given
	job["cells"] = cellStarts(source.Files)
	structs := map[string]string{}
	for name, fields := range fieldNames(source.Signature) {
		structs[name] = strings.Join(fields, " ")
	}
	return slices.Concat(encodeTexts(job), encodeTexts(structs), encodeFunctions(source))
}

func encodeTexts(texts map[string]string) []byte {
	var entries []value.Entry
	for key, text := range texts {
		entries = append(entries, value.Entry{Key: key, Value: text})
	}
	return value.Encode(entries, &value.Type{Kind: value.Map, Key: value.Text, Elem: value.Text})
}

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

// fieldNames returns those of each struct, as Python has them.
func fieldNames(signature *value.Signature) map[string][]string {
	structs := map[string][]string{}
	for _, t := range signature.Structs {
		structs[t.Name] = []string{}
		for _, field := range t.Fields {
			structs[t.Name] = append(structs[t.Name], naming(t.Python)(field.Name))
		}
	}
	return structs
}
