package golang

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/text"
)

// This file builds a solution with ordinary _test.go files, as go test would.

const (
	testedPath   = "solution"
	externalPath = "solution_test"
)

func isTestFile(name string) bool {
	return strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/")
}

func testData(tests map[string]string) map[string]string {
	data := maps.Clone(tests)
	maps.DeleteFunc(data, func(name, _ string) bool { return isTestFile(name) })
	return data
}

// testImports returns the packages that the tests and their main need.
func testImports(t *toolchain, tests map[string]string) []string {
	imports := []string{harnessPath, "os", "testing"}
	for name, source := range tests {
		if file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly); err == nil && isTestFile(name) {
			imports = append(imports, slices.DeleteFunc(importsOf(file), func(path string) bool { return !t.isStandard(path) })...)
		}
	}
	return imports
}

func (l *Language) compileTests(ctx context.Context, t *toolchain, s *solution) (map[string][]byte, error) {
	m := testMain{pkg: testedPath, internal: map[string]string{}, external: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(s.Tests)) {
		if isTestFile(name) {
			if err := m.add(t, name, s.Tests[name]); err != nil {
				return nil, err
			}
		}
	}
	if m.needsDeps() {
		if err := l.provide(ctx, t, []string{testDeps}); err != nil {
			return nil, err
		}
	}
	m.internal[s.Name] = s.named(m.pkg)
	archives := map[string][]byte{}
	for _, u := range []unit{
		{path: testedPath, files: m.internal},
		{path: externalPath, files: m.external},
		{path: "main", files: map[string]string{glueFile: m.source()}},
	} {
		if u.imports = archives; len(u.files) == 0 {
			continue
		}
		archive, err := l.compile(ctx, t, u)
		if err != nil {
			return nil, err
		}
		archives[u.path] = archive
	}
	return archives, nil
}

func (m *testMain) add(t *toolchain, name, source string) error {
	set := token.NewFileSet()
	file, err := parser.ParseFile(set, name, source, parser.ParseComments)
	if err != nil {
		return rejection{err.Error()}
	}
	pkg, isExternal := strings.CutSuffix(file.Name.Name, "_test")
	// The solution keeps whatever name the tests know it by, but main cannot be imported.
	if m.pkg = pkg; pkg == "main" {
		m.pkg = testedPath
	}
	files, qualifier, clause := m.internal, "internal.", m.pkg
	if isExternal {
		files, qualifier, clause = m.external, "external.", m.pkg+"_test"
	}
	replace := func(node ast.Node, text string) {
		source = source[:set.Position(node.Pos()).Offset] + text + source[set.Position(node.End()).Offset:]
	}
	for _, spec := range slices.Backward(file.Imports) {
		// Whatever its module was called, the one other package is the solution.
		if imported := importPath(spec); !t.isStandard(imported) {
			if !isExternal {
				return rejection{fmt.Sprintf("%s: tests can import only the standard library, not %q", set.Position(spec.Pos()), imported)}
			}
			replace(spec.Path, strconv.Quote(testedPath))
		}
	}
	replace(file.Name, clause)
	files[name] = source
	m.register(file, qualifier)
	return nil
}

var lackedName = text.Pattern(`^undefined: (?:\w+\.)?(\w+)$|has no field or method (\w+)`)

// misfit says that tests do not compile with a solution. The compiler's own
// words would quote the tests, so only the names that are lacking are given.
func misfit(messages []string) string {
	var lacked []string
	for _, message := range messages {
		if name, _, clash := strings.Cut(message, " redeclared in this block"); clash {
			return "the tests declare " + name + " too; give yours another name"
		}
		if found := lackedName().FindStringSubmatch(message); found != nil && !slices.Contains(lacked, found[1]+found[2]) {
			lacked = append(lacked, found[1]+found[2])
		}
	}
	if len(lacked) > 0 {
		return "the tests use " + strings.Join(lacked, ", ") + ", which the file does not declare"
	}
	return "the tests do not compile with this file; keep the names, parameters and results that the stub has"
}
