package golang

import (
	"context"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// This file builds a solution with ordinary _test.go files, as go test would.

const (
	testedPath   = "zsolution" // after every standard package; see bodiesPath
	externalPath = testedPath + "_test"
)

func isTestFile(name string) bool {
	return strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/")
}

// testData returns the files that tests may read: their data, and the solution's source.
func (s *solution) testData() map[string]string {
	data := lang.Texts(s.Files...)
	maps.Copy(data, s.Tests)
	maps.DeleteFunc(data, func(name, _ string) bool { return isTestFile(name) })
	return data
}

// testImports returns the packages that the tests and their main need.
func testImports(t *toolchain, tests map[string]string) []string {
	imports := []string{suitePath}
	for name, source := range tests {
		if file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly|parser.SkipObjectResolution); err == nil && isTestFile(name) && t.builds(name, source) {
			imports = append(imports, slices.DeleteFunc(importsOf(file), func(path string) bool { return !t.isStandard(path) })...)
		}
	}
	return imports
}

// buildTests makes a program of a solution and its tests, and hands its archives to link.
func (b *builder) buildTests(ctx context.Context, t *toolchain, s *solution, link func(map[string][]byte, error) error) error {
	m, err := s.readTests(t)
	if err == nil && m.needsDeps() {
		err = b.provide(ctx, t, []string{testDeps})
	}
	if err != nil {
		return err
	}
	// Whatever is wrong, the usual build says so in the usual words.
	if heads, ok := s.headsFor(m); ok && link(b.compileApart(ctx, t, s, m, heads)) == nil {
		return nil
	}
	return link(b.compileInTurn(ctx, t, m.units(s.texts(m.pkg), "main")))
}

// units returns the packages of the tests, with the files of what they test, and then the one that runs them.
func (m *testMain) units(tested map[string]string, driver string) []unit {
	maps.Copy(tested, m.internal)
	return []unit{
		{path: testedPath, files: tested, embedded: m.embedded},
		{path: externalPath, files: m.external, embedded: m.embedded},
		{path: driver, files: map[string]string{glueFile: m.source(driver)}},
	}
}

// readTests sorts the test files into the solution's package and the one beside it.
func (s *solution) readTests(t *toolchain) (*testMain, error) {
	m := &testMain{pkg: testedPath, internal: map[string]string{}, external: map[string]string{}, excluded: map[string]string{}}
	set := token.NewFileSet()
	byPackage := map[bool][]*ast.File{}
	for _, name := range slices.Sorted(maps.Keys(s.Tests)) {
		if !isTestFile(name) {
			continue
		}
		file, err := parse(set, name, s.Tests[name])
		if !t.builds(name, s.Tests[name]) {
			for _, function := range testFunctions(file) {
				m.exclude(set, function, "its file's build constraint is not met")
			}
			continue
		}
		if err != nil {
			return nil, rejection{err.Error()}
		}
		// The solution keeps whatever name the tests know it by, but main cannot be imported.
		if pkg := strings.TrimSuffix(file.Name.Name, "_test"); pkg != "main" {
			m.pkg = pkg
		}
		m.trees, byPackage[isExternal(file)] = append(m.trees, file), append(byPackage[isExternal(file)], file)
	}
	m.embedded = embedded(m.trees, s.testData())
	clashing := map[bool]clashes{false: s.findClashes(byPackage[false]), true: s.findClashes(byPackage[true])}
	for _, file := range m.trees {
		external := isExternal(file)
		files, qualifier, clause := m.internal, "internal.", m.pkg
		if external {
			files, qualifier, clause = m.external, "external.", m.pkg+"_test"
		}
		edits := append(s.avoid(clashing[external], file, !external), edit{file.Name.Pos(), file.Name.End(), clause})
		edits = append(edits, s.qualify(t, clashing[external], file)...)
		for _, spec := range file.Imports {
			// Whatever its module was called, the one other package is the solution.
			if imported := importPath(spec); !t.isStandard(imported) {
				if !external {
					return nil, rejection{fmt.Sprintf("%s: tests can import only the standard library, not %q", set.Position(spec.Pos()), imported)}
				}
				edits = append(edits, edit{spec.Path.Pos(), spec.Path.End(), strconv.Quote(testedPath)})
			}
		}
		name := set.File(file.FileStart).Name()
		files[name] = edited(s.Tests[name], file, edits)
		m.register(set, file, func(function string) string {
			if clashing[external].declared[function] {
				function += s.prefix
			}
			return qualifier + function
		})
	}
	return m, nil
}

// builds reports whether go test would compile a file, by its name and its build constraint.
func (t *toolchain) builds(name, source string) bool {
	target := build.Context{GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, Compiler: "gc"}
	for minor := 1; minor < 100 && !t.olderThan(fmt.Sprint("go1.", minor)); minor++ {
		target.ReleaseTags = append(target.ReleaseTags, fmt.Sprint("go1.", minor))
	}
	target.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(source)), nil }
	matches, err := target.MatchFile("", name)
	return matches || err != nil // the parser tells of that
}

func isExternal(test *ast.File) bool { return strings.HasSuffix(test.Name.Name, "_test") }

var lackedName = text.Pattern(`^undefined: (?:\w+\.)?(\w+)$|has no field or method (\w+)`)

// misfit says that tests do not compile with a solution. The compiler's own
// words would quote the tests, so only the names that are lacking are given.
func misfit(messages []message) string {
	var lacked []string
	for _, m := range messages {
		if found := lackedName().FindStringSubmatch(m.text); found != nil && !slices.Contains(lacked, found[1]+found[2]) {
			lacked = append(lacked, found[1]+found[2])
		}
	}
	if len(lacked) > 0 {
		return "the tests use " + strings.Join(lacked, ", ") + ", which the file does not declare"
	}
	return "the tests do not compile with this file; keep the names, parameters and results that the stub has"
}
