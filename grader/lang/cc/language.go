// Package cc builds and runs programs in C and C++, with gcc or clang. On Linux it links
// them with a harness that counts their steps and reports their crashes.
package cc

import (
	_ "embed"
	"runtime"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/command"
	"example.com/etude/grader/value"
)

// A step is a basic block. Plain loops take 1,000 million a second, and a large std::set 180 million.
const stepsPerSecond = 400_000_000

// unwritten is what a stub prints before it fails.
const unwritten = "not implemented"

// A dialect is all that differs between C and C++.
type dialect struct {
	name, title string
	extensions  []string // the usual one first
	compilers   []string // in the order of preference
	source      string   // as the compiler's -x names it
	standard    string
	debian      string // the packages that hold the compiler
	leeway      int64
	stub        string
}

// The two languages.
var (
	C = newLanguage(dialect{
		name: "c", title: "C", extensions: []string{".c"},
		compilers: []string{"gcc", "clang", "cc"}, source: "c", standard: "-std=gnu17", debian: "gcc libc6-dev",
		leeway: 3,
		stub:   "#include <stdio.h>\n\n/* " + lang.ProgramComment + " */\nint main(void) {\n    fputs(\"" + unwritten + "\\n\", stderr);\n    return 1;\n}\n",
	})
	CPP = newLanguage(dialect{
		name: "cpp", title: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"},
		compilers: []string{"g++", "clang++", "c++"}, source: "c++", standard: "-std=gnu++20", debian: "g++",
		leeway: 20, // a memo of 20,000 items in a std::map takes 240 times the steps of the tightest loop
		stub:   "#include <iostream>\n\n// " + lang.ProgramComment + "\nint main() {\n    std::cerr << \"" + unwritten + "\\n\";\n    return 1;\n}\n",
	})
)

//go:embed setup.sh
var setup string

func newLanguage(d dialect) *lang.Language {
	l := &lang.Language{
		Name: d.name, Title: d.title, Extension: d.extensions[0], OtherExtensions: d.extensions[1:], Style: value.Plain,
		NewBuilder:     func(env lang.Env) lang.Builder { return &builder{dialect: d, env: env} },
		StepsPerSecond: stepsPerSecond,
		Leeway:         d.leeway,
		Reading:        reading,
		Bundling:       lang.Bundling{Setup: setup + "need_compiler " + d.compilers[0] + " " + d.source + " " + d.debian + "\n"},
		Editing:        lang.Editing{Programs: d.compilers},
		Authoring:      lang.Authoring{Stub: d.newStub},
	}
	// A mention is enough to have the header precompiled, and its names cannot then clash with the source's.
	l.Bundling.WithUsualImports = func(source string) string { return source + "\n// #include <bits/stdc++.h>\n" }
	if runtime.GOOS != "linux" { // the harness needs ELF, and a linker that wraps functions
		build := d.compilers[0] + " -O2 " + d.standard + " -o program -x " + d.source + " {file} -lm"
		l.NewBuilder = command.New(d.name, command.Config{Build: build, Run: "./program"}).NewBuilder
		l.StepsPerSecond = 0
	}
	return l
}

func (d dialect) newStub(string, lang.Mode, *value.Declarations) string { return d.stub }
