package python

import (
	"embed"
	"errors"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

//go:embed templates
var templates embed.FS

//go:embed edits.py
var editsSource string

var authoring = lang.Authoring{
	Stub: newSolution, Tests: newTests, Generator: newGenerator, Checker: newChecker, DefaultHelper: true,
	Edits: findEdits, EmptyStatement: "pass", Heads: value.PythonHeads, DeclareErrors: declareErrors,
}

func newSolution(_ string, mode lang.Mode, declared *value.Declarations) string {
	switch mode {
	case lang.RunTests:
		return lang.Template(templates, "counter.py", "")
	case lang.RunMain:
		return "def main() -> None" + unwrittenBody(lang.ProgramComment) + "\n\nif __name__ == \"__main__\":\n    main()\n"
	}
	return newStub(declared, func(f *value.Signature) string {
		if f.Fails {
			return "See README.md, also for what to raise where there is no answer."
		}
		return "See README.md."
	})
}

func newTests(id string) (shown, hidden lang.File, err error) {
	if id[0] <= '9' {
		err = errors.New("the id must start with a letter, since Python tests import the solution by it")
	}
	module := strings.ReplaceAll(id, "-", "_")
	return lang.File{Name: "test_shown.py", Text: lang.Template(templates, "shown.py", module)},
		lang.File{Name: "test_hidden.py", Text: lang.Template(templates, "hidden.py", module)}, err
}

func newChecker(declared *value.Declarations, _ bool) string {
	checkers, _ := lang.Helpers(declared.Checkers(), declared, (*value.Signature).HasResult)
	return newStub(checkers, func(*value.Signature) string {
		return "Raise ValueError, with the reason, if got is no right answer.\n\n" + lang.CheckerComment + "\n"
	})
}

var generatorSyntax = lang.GeneratorSyntax{
	Values: map[value.Kind]string{
		value.Bool: "rng.random() < 0.5", value.Int: "rng.randint(0, %[1]s)", value.Float: "rng.uniform(0, %[1]s)",
		value.BigInt: "rng.randrange(10**30)", value.String: `"".join(rng.choices("abc", k=%[1]s))`,
		value.Slice: "[%[2]s for _ in range(%[1]s)]", value.Map: "{%[4]s: %[2]s for _ in range(%[1]s)}",
		value.Pointer: "%[2]s if rng.random() < 0.8 else None", value.None: "None", value.Tuple: "(%s)", value.Union: "rng.choice([%s])",
	},
	Forms: map[value.Form]string{
		value.OpenTuple: "tuple(%[2]s for _ in range(%[1]s))", value.ArrayKey: "tuple(%[2]s for _ in range(%[1]s))",
		value.Set: "{%[2]s for _ in range(%[1]s)}", value.FrozenSet: "frozenset(%[2]s for _ in range(%[1]s))",
	},
	Rune: `rng.choice("abc")`, Either: "(%s if %s > 0 else %s)",
	Link: "%[2]s if %[1]s > 0 else None", Smaller: "rng.randrange(max(1, size))", Name: Name,
	Assign: "    %s = %s\n", Return: "    return %s\n", Field: "        %s=%s,\n",
	Object: "    made = %s\n    for _ in range(size):\n        match rng.randrange(%d):\n%s", Choice: "            case %d:\n                made.%s\n",
	Function: style.Function,
	Maker:    "\n\ndef %[2]s(size: int, rng: random.Random) -> %[1]s:\n    return %[1]s(\n%[3]s    )\n",
}

func newGenerator(mode lang.Mode, declared *value.Declarations) string {
	if mode == lang.RunMain {
		return lang.Template(templates, "generate.py", "")
	}
	generators, subjects := lang.Helpers(declared.Generators(), declared, lang.HasParams)
	source := newStub(generators, func(generator *value.Signature) string {
		if declared.Class != "" {
			return "Make and use one " + declared.Class + lang.ObjectComment + "\n"
		}
		return "Return the arguments of " + style.Function(subjects[generator]) + lang.GeneratorComment + "\n"
	})
	return generatorSyntax.Write(source, "    raise NotImplementedError\n", declared)
}

// findEdits has Python's own parser find the slips.
func findEdits(source string, evaluate lang.Evaluate) (edits []lang.Edit, err error) {
	signature, err := value.ParseSignature("Edits(source string) []Edit", "type Edit struct { Start, End int; Text string }")
	if err != nil {
		return nil, err
	}
	found, err := evaluate(lang.Source{Files: []lang.File{{Name: "edits.py", Text: editsSource}}, Signature: signature}, source)
	items, _ := found.([]any)
	for _, item := range items {
		fields := item.([]any)
		edits = append(edits, lang.Edit{Start: int(fields[0].(int64)), End: int(fields[1].(int64)), With: fields[2].(string)})
	}
	return edits, err
}
