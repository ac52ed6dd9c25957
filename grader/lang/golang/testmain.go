package golang

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/doc"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// A testMain collects the generated main package's tables.
type testMain struct {
	names                    []string
	tests, fuzzers, examples strings.Builder
	excluded                 map[string]string // why go test would not run each of these
	testMain                 string
	internal, external       map[string]string
	embedded                 map[string]string
	trees                    []*ast.File // of those files, as they were written
	pkg                      string      // the name that the tests give the package
}

const (
	suitePath = harnessPath + "/suite"
	// testDeps is what go test links for TestMain and for fuzz tests. Other tests do
	// without it, since it adds a quarter to the time of a build.
	testDeps = "testing/internal/testdeps"
)

func (m *testMain) needsDeps() bool { return m.testMain != "" || m.fuzzers.Len() > 0 }

var testName = text.Pattern(`^(Test|Fuzz)($|\P{Ll})`)

// testFunctions returns the functions that are named like tests, or nearly.
func testFunctions(file *ast.File) (functions []*ast.FuncDecl) {
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil &&
			(testName().MatchString(function.Name.Name) || strings.HasPrefix(function.Name.Name, "Test") && parameterOf(function) == "T") {
			functions = append(functions, function)
		}
	}
	return functions
}

// parameterOf returns "T" for func(*testing.T), and so on.
func parameterOf(function *ast.FuncDecl) string {
	if function.Type.Params.NumFields() != 1 {
		return ""
	}
	param := types.ExprString(function.Type.Params.List[0].Type)
	return param[strings.LastIndexAny(param, "*.")+1:]
}

// register adds a file's tests, which the main package knows by their qualified names.
func (m *testMain) register(set *token.FileSet, file *ast.File, qualified func(string) string) {
	for _, function := range testFunctions(file) {
		name, param := function.Name.Name, parameterOf(function)
		switch {
		case !testName().MatchString(name):
			m.exclude(set, function, "Test is followed by a small letter")
		case name == "TestMain" && param == "M":
			m.testMain = qualified(name)
		case strings.HasPrefix(name, "Fuzz") && param == "F":
			m.names = append(m.names, name)
			fmt.Fprintf(&m.fuzzers, "{%q, %s},\n", name, qualified(name))
		case strings.HasPrefix(name, "Test") && param == "T":
			m.names = append(m.names, name)
			fmt.Fprintf(&m.tests, "{%q, %s},\n", name, qualified(name))
		default:
			m.exclude(set, function, "its parameters are not those of a test")
		}
	}
	for _, example := range doc.Examples(file) {
		if name := "Example" + example.Name; example.Output != "" || example.EmptyOutput {
			m.names = append(m.names, name)
			fmt.Fprintf(&m.examples, "{%q, %s, %q, %t},\n", name, qualified(name), example.Output, example.Unordered)
		}
	}
}

// exclude lists a function as a test that is skipped, so that the author hears of it.
func (m *testMain) exclude(set *token.FileSet, function *ast.FuncDecl, why string) {
	if at := set.Position(function.Pos()); function.Name.Name != "TestMain" {
		m.excluded[function.Name.Name] = fmt.Sprintf("%s:%d: %s", at.Filename, at.Line, why)
	}
}

// source returns the package that runs the tests, with its function Main.
func (m *testMain) source(pkg string) string {
	names := lists.Distinct(m.names, slices.Sorted(maps.Keys(m.excluded)))
	const start = "testing.MainStart(testdeps.TestDeps{}, %s, nil, %s, nil)"
	run, runFuzz := "testing.Main(suite.Match, s.Driver(), nil, nil)", ""
	if m.testMain != "" {
		run = fmt.Sprintf("m := "+start+`; %s(m); os.Exit(int(reflect.ValueOf(m).Elem().FieldByName("exitCode").Int()))`, "s.Driver()", "nil", m.testMain)
	}
	if m.fuzzers.Len() > 0 {
		runFuzz = fmt.Sprintf("func(f testing.InternalFuzzTarget) int { return "+start+".Run() }", "nil", "[]testing.InternalFuzzTarget{f}")
	}
	head := fmt.Sprintf("package %s\nimport (%q; \"testing\")\n", pkg, suitePath)
	for _, i := range []struct {
		name, path     string
		linked, isUsed bool
	}{
		{"testdeps", testDeps, m.needsDeps(), true},
		{"os", "os", m.testMain != "", true},
		{"reflect", "reflect", m.testMain != "", true},
		{"internal", testedPath, true, m.qualifies("internal.")},
		{"external", externalPath, len(m.external) > 0, m.qualifies("external.")},
	} {
		if !i.isUsed {
			i.name = "_"
		}
		if i.linked {
			head += fmt.Sprintf("import %s %q\n", i.name, i.path)
		}
	}
	return head + fmt.Sprintf(`
var s = suite.Suite{
	Names: %q, Excluded: %#v, RunFuzz: %s,
	Tests: []testing.InternalTest{%s}, Examples: []testing.InternalExample{%s}, Fuzzers: []testing.InternalFuzzTarget{%s},
}

func main() { Main() }

func Main() {
	testing.AtStart = suite.Watch
	%s
}
`, strings.Join(names, "\n"), m.excluded, cmp.Or(runFuzz, "nil"), &m.tests, &m.examples, &m.fuzzers, run)
}

// qualifies reports whether the tables name a function of a package.
func (m *testMain) qualifies(qualifier string) bool {
	return strings.HasPrefix(m.testMain, qualifier) || strings.Contains(m.tests.String()+m.examples.String()+m.fuzzers.String(), `", `+qualifier)
}
