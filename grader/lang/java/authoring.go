package java

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

//go:embed templates
var templates embed.FS

var authoring = lang.Authoring{Stub: newStub, Generator: newGenerator, Checker: newChecker, Edits: findEdits, EmptyStatement: ";"}

func newChecker(declared *value.Declarations, _ bool) string {
	checkers, _ := lang.Helpers(declared.Checkers(), declared, (*value.Signature).HasResult)
	comment := func(checker *value.Signature) string {
		return style.Function(checker) + " throws an IllegalArgumentException with the reason if got is no right answer.\n" + lang.CheckerComment
	}
	return withImports(block("public class Check", strings.Join(methods(checkers, comment, func(*value.Signature) string { return unwritten }), "\n")))
}

// newGenerator returns one that works as it is. lang.GeneratorSyntax does not serve, since Java spells
// a list by the type of its items, and returns several values in a record.
func newGenerator(mode lang.Mode, declared *value.Declarations) string {
	if mode == lang.RunMain {
		return lang.Template(templates, "Generate.java", "")
	}
	generators, subjects := lang.Helpers(declared.Generators(), declared, lang.HasParams)
	comment := func(generator *value.Signature) string {
		if declared.Class != "" {
			return "generate makes and uses one " + declared.Class + lang.ObjectComment
		}
		return style.Function(generator) + " returns the arguments of " + style.Function(subjects[generator]) + lang.GeneratorComment
	}
	members := methods(generators, comment, func(generator *value.Signature) string {
		switch results := generator.Results; {
		case declared.Class != "":
			return useObject(declared)
		case len(results) == 0:
			return ""
		case len(results) > 1:
			return "return new " + resultRecord(generator) + "(" + randomArguments(results, 0) + ");\n"
		case results[0].Type.String() == "int":
			return "return size;\n"
		}
		return "return " + randomArguments(generator.Results, 0) + ";\n"
	})
	for _, t := range declared.Structs {
		members = append(members, structMaker(t))
	}
	for _, name := range []string{"flagsOf", "mapOf", "textOf"} {
		if slices.ContainsFunc(members, func(member string) bool { return strings.Contains(member, name+"(") }) {
			members = append(members, lang.Template(templates, name+extension, ""))
		}
	}
	return withImports(block("public class Generate", strings.Join(members, "\n")))
}

func useObject(class *value.Declarations) string {
	choices := ""
	for i, f := range class.Functions[1:] {
		choices += fmt.Sprintf("case %d -> object.%s(%s);\n", i, style.Function(f), randomArguments(f.Params, 1))
	}
	return fmt.Sprintf("%s object = new %[1]s(%s);\n", class.Class, randomArguments(class.Functions[0].Params, 1)) +
		block("for (int i = 0; i < size; i++)", block(fmt.Sprintf("switch (rng.nextInt(%d))", len(class.Functions)-1), choices))
}

func randomArguments(params []value.Field, depth int) string {
	var args []string
	for _, param := range params {
		args = append(args, randomValue(param.Type, "size", depth))
	}
	return strings.Join(args, ", ")
}

// structMaker returns a method that makes a struct. What it links to is smaller, which ends the recursion.
func structMaker(t *value.Type) string {
	var args []string
	for _, field := range t.Fields {
		inner := "size"
		if field.Type.Kind != value.Struct && field.Type.Uses(value.Struct) {
			inner = "size / 2"
		}
		args = append(args, randomValue(field.Type, inner, 1))
	}
	return block(fmt.Sprintf("static %s random%[1]s(int size, Random rng)", t.Name), "return new "+t.Name+"("+strings.Join(args, ", ")+");\n")
}

var (
	randomValues = map[string]string{
		"boolean": "rng.nextBoolean()", "int": "rng.nextInt(size + 1)", "long": "(long) rng.nextInt(size + 1)", "double": "rng.nextDouble() * size",
		"char": "(char) ('a' + rng.nextInt(3))", "BigInteger": "new BigInteger(64, rng)",
	}
	// These take a stream of boxed values to an array.
	unboxings = map[string]string{"int": "mapToInt(x -> x).toArray()", "long": "mapToLong(x -> x).toArray()", "double": "mapToDouble(x -> x).toArray()"}
)

// randomValue returns an expression for a t. Structs within it get the inner size. Only the outermost list grows.
func randomValue(t *value.Type, inner string, depth int) string {
	length := "size"
	if t.IsArray() {
		length = fmt.Sprint(t.Len)
	} else if depth > 0 {
		length = "Math.min(size, 3)"
	}
	switch t.Kind {
	case value.Struct:
		return "random" + t.Name + "(" + inner + ", rng)"
	case value.String:
		return "textOf(" + length + ", rng)"
	case value.Pointer:
		if t.Uses(value.Struct) {
			return "size > 0 ? " + randomValue(t.Elem, inner, depth) + " : null"
		}
		return "rng.nextInt(5) > 0 ? " + randomValue(t.Elem, inner, depth) + " : null"
	case value.Map:
		return fmt.Sprintf("mapOf(%s, () -> %s, () -> %s)", length, randomValue(t.Key, inner, depth+1), randomValue(t.Elem, inner, depth+1))
	case value.Slice:
		return randomList(t, length, randomValue(t.Elem, inner, depth+1))
	}
	if t.Basic != "" && typeName(t) == "int" {
		return "rng.nextInt(Math.min(size, 100) + 1)"
	}
	return randomValues[typeName(t)]
}

func randomList(t *value.Type, length, item string) string {
	items := fmt.Sprintf("Stream.<%s>generate(() -> %s).limit(%s)", boxed(t.Elem), item, length)
	switch name := typeName(t.Elem); {
	case isList(t):
		return items + ".toList()"
	case name == "int":
		return fmt.Sprintf("IntStream.generate(() -> %s).limit(%s).toArray()", item, length)
	case name == "char":
		return "textOf(" + length + ", rng).toCharArray()"
	case name == "boolean":
		return "flagsOf(" + length + ", rng)"
	default:
		return items + "." + cmp.Or(unboxings[name], "toArray("+name+"[]::new)")
	}
}
