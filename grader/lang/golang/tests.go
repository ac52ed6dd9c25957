package golang

import (
	"context"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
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
	imports := []string{harnessPath, "os", "reflect", "testing", "testing/internal/testdeps"}
	for name, source := range tests {
		if file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly); err == nil && isTestFile(name) {
			imports = append(imports, slices.DeleteFunc(importsOf(file), func(path string) bool { return !t.isStandard(path) })...)
		}
	}
	return imports
}

// A testMain collects the generated main package's tables.
type testMain struct {
	names                    []string
	tests, fuzzers, examples string
	testMain                 string
	internal, external       map[string]string
	pkg                      string // the name that the tests give the package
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
		return fmt.Errorf("the test file does not parse: %w", err)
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
				return fmt.Errorf("%s: tests can import only the standard library, not %q", set.Position(spec.Pos()), imported)
			}
			replace(spec.Path, strconv.Quote(testedPath))
		}
	}
	replace(file.Name, clause)
	files[name] = source
	m.register(file, qualifier)
	return nil
}

var testName = text.Pattern(`^(Test|Fuzz)($|\P{Ll})`)

func (m *testMain) register(file *ast.File, qualifier string) {
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Recv != nil || !testName().MatchString(function.Name.Name) || function.Type.Params.NumFields() != 1 {
			continue
		}
		name := function.Name.Name
		switch param := types.ExprString(function.Type.Params.List[0].Type); param[len(param)-1] {
		case 'M':
			m.testMain = qualifier + name
			continue
		case 'F':
			m.fuzzers += fmt.Sprintf("{%q, func(f *testing.F) { watch(f); %s%[1]s(f) }},", name, qualifier)
		default:
			m.tests += fmt.Sprintf("{%q, func(t *testing.T) { watch(t); %s%[1]s(t) }},", name, qualifier)
		}
		m.names = append(m.names, name)
	}
	for _, example := range doc.Examples(file) {
		// An example's output is judged after it returns, and shows in the exit status.
		if name := "Example" + example.Name; example.Output != "" || example.EmptyOutput {
			m.examples += fmt.Sprintf(`{%q, func() { %s%[1]s(); harness.Report("pass") }, %[3]q, %t},`, name, qualifier, example.Output, example.Unordered)
			m.names = append(m.names, name)
		}
	}
}

func (m *testMain) source() string {
	run := "os.Exit(m.Run())"
	if m.testMain != "" {
		run = m.testMain + `(m); os.Exit(int(reflect.ValueOf(m).Elem().FieldByName("exitCode").Int()))`
	}
	body := fmt.Sprintf(`
func watch(t testing.TB) {
	t.Cleanup(func() {
		switch {
		case t.Failed():
			harness.Report("fail")
		case t.Skipped():
			harness.Report("skip")
		default:
			harness.Report("pass")
			os.Stdout, _ = os.Open(os.DevNull) // or "PASS" would show as the student's print
		}
	})
}

func main() {
	if harness.Test == "" {
		harness.Report(%q)
		return
	}
	os.Args = []string{"test", "-test.run=^" + harness.Test + "$"}
	m := testing.MainStart(testdeps.TestDeps{}, []testing.InternalTest{%s}, nil, []testing.InternalFuzzTarget{%s}, []testing.InternalExample{%s})
	%s
}
`, strings.Join(m.names, "\n"), m.tests, m.fuzzers, m.examples, run)
	head := fmt.Sprintf("package main\nimport (%q; \"os\"; \"testing\"; \"testing/internal/testdeps\")\n", harnessPath)
	for name, path := range map[string]string{"internal": testedPath, "external": externalPath, "reflect": "reflect"} {
		if path == externalPath && len(m.external) == 0 {
			continue
		} else if !strings.Contains(body, name+".") {
			name = "_"
		}
		head += fmt.Sprintf("import %s %q\n", name, path)
	}
	return head + body
}

var lackedName = text.Pattern(`^undefined: (?:\w+\.)?(\w+)$|has no field or method (\w+)`)

// misfit says that tests do not compile with a solution. The compiler's own
// words would quote the tests, so only the names that are lacking are given.
func misfit(messages []string) string {
	var lacked []string
	for _, message := range messages {
		if found := lackedName().FindStringSubmatch(message); found != nil && !slices.Contains(lacked, found[1]+found[2]) {
			lacked = append(lacked, found[1]+found[2])
		}
	}
	if len(lacked) > 0 {
		return "the tests use " + strings.Join(lacked, ", ") + ", which the file does not declare"
	}
	return "the tests do not compile with this file; keep the names, parameters and results that the stub has"
}
