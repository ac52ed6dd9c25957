package java

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

const unwritten = "throw new UnsupportedOperationException(\"not implemented\");\n"

var (
	typeNames = map[value.Kind]string{
		value.Bool: "boolean", value.Int: "int", value.Int64: "long", value.Uint64: "BigInteger", value.BigInt: "BigInteger",
		value.Float: "double", value.String: "String", value.Random: "Random",
	}
	basicNames = map[string]string{"rune": "char", "uint32": "long"}
	boxedNames = map[string]string{"boolean": "Boolean", "int": "Integer", "long": "Long", "double": "Double", "char": "Character"}
)

// typeName spells a type as a stub declares it. A list is an array, unless it is a key or holds
// what an array cannot.
func typeName(t *value.Type) string {
	switch t.Kind {
	case value.Struct:
		return t.Name
	case value.Pointer:
		return boxed(t.Elem)
	case value.Map:
		return "Map<" + boxed(t.Key) + ", " + boxed(t.Elem) + ">"
	case value.Slice:
		if isList(t) {
			return "List<" + boxed(t.Elem) + ">"
		}
		return typeName(t.Elem) + "[]"
	}
	return cmp.Or(basicNames[t.Basic], typeNames[t.Kind])
}

func isList(t *value.Type) bool {
	return t.Form == value.ArrayKey || strings.Contains(typeName(t.Elem), "<")
}

func boxed(t *value.Type) string { return cmp.Or(boxedNames[typeName(t)], typeName(t)) }

// variables declares fields or parameters. Those without a name are numbered.
func variables(fields []value.Field) (declared []string) {
	for i, field := range fields {
		declared = append(declared, typeName(field.Type)+" "+camelCase(cmp.Or(field.Name, fmt.Sprint("value", i+1))))
	}
	return declared
}

// resultRecord names the record that holds a function's several results.
func resultRecord(f *value.Signature) string { return className(text.Snake(f.Name)) + "Result" }

func resultType(f *value.Signature) string {
	switch len(f.Results) {
	case 0:
		return "void"
	case 1:
		return typeName(f.Results[0].Type)
	}
	return resultRecord(f)
}

// declaration returns the head of a function's method.
func declaration(f *value.Signature) string {
	start := "public " + resultType(f) + " "
	switch f.Role {
	case value.Function:
		start = "public static " + resultType(f) + " "
	case value.Constructor:
		start = "public "
	}
	return start + style.Function(f) + "(" + strings.Join(variables(f.Params), ", ") + ")"
}

func block(head, body string) string { return head + " {\n" + text.Indent(body, "    ") + "}\n" }

func docComment(comment string) string {
	if !strings.Contains(comment, "\n") {
		return "/** " + comment + " */\n"
	}
	return "/**\n" + strings.ReplaceAll(" * "+strings.ReplaceAll(comment, "\n", "\n * "), "* \n", "*\n") + "\n */\n"
}

// structClass declares a struct, with a constructor that takes nothing and one that takes every field.
func structClass(t *value.Type) string {
	fields, assignments := "", ""
	for i, field := range variables(t.Fields) {
		fields += "public " + field + ";\n"
		assignments += fmt.Sprintf("this.%s = %[1]s;\n", camelCase(t.Fields[i].Name))
	}
	body := fields + "\npublic " + t.Name + "() {}\n"
	if len(t.Fields) > 0 {
		body += "\n" + block("public "+t.Name+"("+strings.Join(variables(t.Fields), ", ")+")", assignments)
	}
	return block("class "+t.Name, body)
}

// methods declares each function, after the record for its results if it needs one.
func methods(d *value.Declarations, comment, body func(*value.Signature) string) (members []string) {
	for _, f := range d.Functions {
		if len(f.Results) > 1 {
			members = append(members, "public record "+resultRecord(f)+"("+strings.Join(variables(f.Results), ", ")+") {}\n")
		}
		members = append(members, docComment(comment(f))+block(declaration(f), body(f)))
	}
	return members
}

var libraryClass = text.Pattern(`\b(List|Map|HashMap|Arrays|Random|BigInteger|Supplier|Stream|IntStream|Collectors)[<. (\[,>]`)

var libraryPackages = map[string]string{"BigInteger": "math", "Supplier": "util.function", "Stream": "util.stream", "IntStream": "util.stream", "Collectors": "util.stream"}

// withImports puts before some code the imports that it needs.
func withImports(code string) string {
	var imports []string
	for _, found := range libraryClass().FindAllStringSubmatch(code, -1) {
		imports = append(imports, "import java."+cmp.Or(libraryPackages[found[1]], "util")+"."+found[1]+";\n")
	}
	if imports == nil {
		return code
	}
	return strings.Join(lists.SortedSet(imports), "") + "\n" + code
}

func newStub(id string, mode lang.Mode, d *value.Declarations) string {
	name := className(id)
	if mode == lang.RunMain {
		return block("public class "+name, docComment(lang.ProgramComment)+block("public static void main(String[] args)", unwritten))
	}
	head, before := "public class "+cmp.Or(d.Class, name), ""
	if d.Class != "" && d.Class != name {
		head = "class " + d.Class
	}
	var members []string
	for _, t := range d.Structs {
		if t.Name == name && d.Class == "" { // a class cannot hold one of its own name
			head, before = "class "+name+"Solution", "public "+structClass(t)+"\n"
		} else {
			members = append(members, "public static "+structClass(t))
		}
	}
	described := func(f *value.Signature) string { return style.Function(f) + " is described in README.md." }
	members = append(members, methods(d, described, func(*value.Signature) string { return unwritten })...)
	return withImports(before + block(head, strings.Join(members, "\n")))
}

var declaredClass = text.Pattern(`\b(?:class|record) (\S+) `)

// provided returns a file with what a generator or a checker may use without declaring it: the
// structs, and the class whose calls are recorded.
func provided(source lang.Source) []lang.File {
	if !source.Helper {
		return nil
	}
	var declared []string
	for _, file := range slices.Concat(source.Files, source.GivenCode(extension)) {
		for _, found := range declaredClass().FindAllStringSubmatch(bareCode(file.Text), -1) {
			declared = append(declared, found[1])
		}
	}
	code := ""
	for _, t := range source.Signature.Structs {
		if !slices.Contains(declared, t.Name) {
			code += structClass(t)
		}
	}
	if source.Records != nil {
		code += recorder(source.Records)
	}
	return []lang.File{{Name: "Provided" + extension, Text: withImports(code)}}
}

// recorder returns the class that a generator is given. Its methods report their arguments, and return zeros.
func recorder(class *value.Declarations) string {
	members := methods(class, func(*value.Signature) string { return "" }, func(f *value.Signature) string {
		var args []string
		for _, param := range f.Params {
			args = append(args, camelCase(param.Name))
		}
		body := fmt.Sprintf("%s.recorder.accept(new Object[] {%s}, %d);\n", class.Class, strings.Join(args, ", "), slices.Index(class.Functions, f))
		if len(f.Results) == 0 {
			return body
		}
		return body + "return " + cmp.Or(map[string]string{"boolean": "false", "int": "0", "long": "0", "double": "0", "char": "0"}[resultType(f)], "null") + ";\n"
	})
	return block("public class "+class.Class, "public static java.util.function.ObjIntConsumer<Object[]> recorder;\n"+strings.Join(members, ""))
}
