package golang

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/types"
	"strings"

	"example.com/etude/grader/text"
)

// A testMain collects the generated main package's tables.
type testMain struct {
	names                    []string
	tests, fuzzers, examples string
	testMain                 string
	internal, external       map[string]string
	pkg                      string // the name that the tests give the package
}

// testDeps is what go test links for TestMain and for fuzz tests. Other tests do
// without it, since it adds a quarter to the time of a build.
const testDeps = "testing/internal/testdeps"

func (m *testMain) needsDeps() bool { return m.testMain+m.fuzzers != "" }

var testName = text.Pattern(`^(Test|Fuzz)($|\P{Ll})`)

// register adds a file's tests, which the main package knows by their qualified names.
func (m *testMain) register(file *ast.File, qualified func(string) string) {
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Recv != nil || !testName().MatchString(function.Name.Name) || function.Type.Params.NumFields() != 1 {
			continue
		}
		name := function.Name.Name
		switch param := types.ExprString(function.Type.Params.List[0].Type); param[len(param)-1] {
		case 'M':
			m.testMain = qualified(name)
			continue
		case 'F':
			m.fuzzers += fmt.Sprintf("{%q, func(f *testing.F) { watch(f); %s(f) }},", name, qualified(name))
		default:
			m.tests += fmt.Sprintf("{%q, func(t *testing.T) { watch(t); %s(t) }},", name, qualified(name))
		}
		m.names = append(m.names, name)
	}
	for _, example := range doc.Examples(file) {
		// An example's output is judged after it returns, and shows in the exit status.
		if name := "Example" + example.Name; example.Output != "" || example.EmptyOutput {
			m.examples += fmt.Sprintf(`{%q, func() { harness.Start(); %s(); harness.Report("pass") }, %[3]q, %t},`, name, qualified(name), example.Output, example.Unordered)
			m.names = append(m.names, name)
		}
	}
}

func (m *testMain) source() string {
	tests, examples := "[]testing.InternalTest{"+m.tests+"}", "[]testing.InternalExample{"+m.examples+"}"
	start := fmt.Sprintf("m := testing.MainStart(testdeps.TestDeps{}, %s, nil, []testing.InternalFuzzTarget{%s}, %s); ", tests, m.fuzzers, examples)
	run := start + "os.Exit(m.Run())"
	if m.testMain != "" {
		run = start + m.testMain + `(m); os.Exit(int(reflect.ValueOf(m).Elem().FieldByName("exitCode").Int()))`
	} else if !m.needsDeps() {
		run = fmt.Sprintf(`testing.Main(func(pattern, name string) (bool, error) { return pattern == "^"+name+"$", nil }, %s, nil, %s)`, tests, examples)
	}
	body := fmt.Sprintf(`
func watch(t testing.TB) {
	harness.Start()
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
	%s
}
`, strings.Join(m.names, "\n"), run)
	head := fmt.Sprintf("package main\nimport (%q; \"os\"; \"testing\")\n", harnessPath)
	if m.needsDeps() {
		head += fmt.Sprintf("import %q\n", testDeps)
	}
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
