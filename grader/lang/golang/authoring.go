package golang

import (
	"embed"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

//go:embed templates
var templates embed.FS

var authoring = lang.Authoring{Stub: newSolution, FurtherFile: newFurtherFile, Tests: newTests, Generator: newGenerator, Checker: newChecker, Edits: findEdits, Heads: readHeads}

func newSolution(id string, mode lang.Mode, declared *value.Declarations) string {
	switch mode {
	case lang.RunTests:
		return lang.Template(templates, "counter.go", PackageName(id))
	case lang.RunMain:
		main := &value.Signature{Name: "main"}
		return newStub("main", main.Declarations(), func(*value.Signature) string { return lang.ProgramComment })
	}
	return newStub(id, declared, func(f *value.Signature) string { return f.Name + " is described in README.md." })
}

func newFurtherFile(id string, mode lang.Mode) string {
	if mode == lang.RunMain {
		return "package main\n"
	}
	return "package " + PackageName(id) + "\n"
}

func newTests(id string) (shown, hidden lang.File, err error) {
	return lang.File{Name: "shown_test.go", Text: lang.Template(templates, "shown.go", PackageName(id))},
		lang.File{Name: "hidden_test.go", Text: lang.Template(templates, "hidden.go", PackageName(id))}, nil
}

func newChecker(declared *value.Declarations, besideGenerator bool) string {
	checkers, _ := lang.Helpers(declared.Checkers(), declared, (*value.Signature).HasResult)
	if besideGenerator { // which declares them for the package
		checkers.Structs, checkers.Named = nil, nil
	}
	return newStub("hidden", checkers, func(checker *value.Signature) string {
		return checker.Name + " returns the reason if got is no right answer, and else nil.\n" + lang.CheckerComment
	})
}

var generatorSyntax = lang.GeneratorSyntax{
	Values: map[value.Kind]string{
		value.Bool: "rng.IntN(2) == 0", value.Int: "rng.IntN(%[1]s + 1)", value.Float: "rng.Float64() * float64(%[1]s)",
		value.Int64: "int64(rng.IntN(%[1]s + 1))", value.Uint64: "uint64(rng.IntN(%[1]s + 1))",
		value.BigInt: "new(big.Int).SetUint64(rng.Uint64())", value.String: "textOf(%[1]s, rng)",
		value.Slice:   "listOf(%[1]s, func() %[3]s { return %[2]s })",
		value.Map:     "mapOf(%[1]s, func() (%[5]s, %[3]s) { return %[4]s, %[2]s })",
		value.Pointer: "pointerIf(rng.IntN(5) > 0, func() %[3]s { return %[2]s })",
	},
	Rune: "'a' + rng.IntN(3)", Convert: "%s(%s)",
	Link: "pointerIf(%[1]s > 0, func() %[3]s { return %[2]s })", Smaller: "rng.IntN(size)", Name: func(name string) string { return name },
	Assign: "%s := %s\n", Return: "return %s\n", Field: "%s: %s,\n",
	Object: "object := %s\nfor range size {\nswitch rng.IntN(%d) {\n%s}\n}\n", Choice: "case %d:\nobject.%s\n", Function: value.Plain.Function,
	Maker: "\nfunc %[2]s(size int, rng *rand.Rand) %[1]s {\nreturn %[1]s{\n%[3]s}\n}\n",
}

func newGenerator(mode lang.Mode, declared *value.Declarations) string {
	if mode == lang.RunMain {
		return lang.Template(templates, "generate.go", "")
	}
	generators, subjects := lang.Helpers(declared.Generators(), declared, lang.HasParams)
	syntax, source := generatorSyntax, newStub("hidden", generators, func(generator *value.Signature) string {
		if declared.Class != "" {
			return "Generate makes and uses one " + declared.Class + lang.ObjectComment
		}
		return generator.Name + " returns the arguments of " + subjects[generator].Name + lang.GeneratorComment
	})
	if declared.Functions[0].Fails {
		syntax.Object = strings.Replace(syntax.Object, " :=", ", _ :=", 1)
	}
	source = syntax.Write(source, "panic(\"not implemented\")\n", declared)
	for _, function := range []string{"listOf", "mapOf", "pointerIf", "textOf"} {
		if strings.Contains(source, function+"(") {
			source += "\n" + lang.Template(templates, function+".go", "")
		}
	}
	return formatted(source)
}
