package command

import (
	"maps"
	"slices"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// starters are the further languages that a new course can name.
var starters = map[string]struct {
	table     string
	authoring lang.Authoring
}{
	"c": {"\n[language.c]\nextension = \"c\"\nbuild = \"cc -O2 -o program {file} -lm\"\nrun = \"./program\"\n", lang.Authoring{Stub: newCProgram}},
}

// Starters returns the names for which there is a Table.
func Starters() []string { return slices.Sorted(maps.Keys(starters)) }

// Table returns what course.toml needs for a further language, or "".
func Table(name string) string { return starters[name].table }

func newCProgram(string, lang.Mode, *value.Declarations) string {
	return "#include <stdio.h>\n\n/* " + lang.ProgramComment + " */\nint main(void) {\n    fputs(\"not implemented\\n\", stderr);\n    return 1;\n}\n"
}
