// Package bench measures etude beside go test and pytest on the same cases.
// The benchmarks are in its test files; docs/performance.md has their figures.
package bench

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/value"
)

// GoMod is the go.mod of a folder that holds each exercise's peer files, and its
// solution, under exercises/ID.
const GoMod = "module peer\n\ngo 1.27\n"

// PeerFiles returns, by their names, the files of an ordinary table test that
// runs all of an exercise's cases on the solution beside it.
func PeerFiles(t testing.TB, g *grader.Grader, e *course.Exercise, language string) map[string]string {
	t.Helper()
	if e.KindName == "tests" {
		files := map[string]string{}
		for _, hidden := range []bool{false, true} {
			for name, content := range e.TestsFor(language, hidden) {
				files[name] = strings.ReplaceAll(content, `"example.com/etude/`, `"peer/`)
			}
		}
		return files
	}
	if language == "java" && e.KindName != "program" {
		return javaFiles(e, gradertest.Must(g.Cases(t.Context(), e, language))(t))
	}
	if language == "cpp" || language == "java" {
		files := map[string]string{}
		for i, c := range gradertest.Must(g.Cases(t.Context(), e, language))(t) {
			files[fmt.Sprint(i, ".in")] = e.Args(c.Last())[0].(string)
			files[fmt.Sprint(i, ".ans")] = e.Decode(c.Last().Want.Value).Value.(string)
		}
		return files
	}
	if cases := gradertest.Must(g.Cases(t.Context(), e, language))(t); len(e.Declared.Functions) > 1 && language == "python" {
		return pytestLists(e, cases)
	} else if len(e.Declared.Functions) > 1 {
		return goTestLists(e, cases)
	}
	var rows []row
	for _, c := range gradertest.Must(g.Cases(t.Context(), e, language))(t) {
		r := row{args: gradertest.Must(value.Decode(c.Last().Input, e.Signature.Input()))(t).([]any), failed: c.Last().Want.Failed}
		if e.Signature.Void() {
			r.want = gradertest.Must(value.Decode(c.Last().Want.Args[0], answerType(e)))(t)
		} else if !r.failed {
			r.want = gradertest.Must(value.Decode(c.Last().Want.Value, answerType(e)))(t)
		}
		rows = append(rows, r)
	}
	if language == "python" {
		return pytestFiles(e, rows)
	}
	return goTestFiles(e, rows)
}

// Changed returns a solution with a declaration added that differs for each n,
// so that no cache can answer for it.
func Changed(source, language string, n int64) string {
	if language == "python" {
		return fmt.Sprintf("%s\nCHANGED = %d\n", source, n)
	}
	if language == "java" {
		return fmt.Sprintf("%s\nclass Changed%d {}\n", source, n)
	}
	if language == "cpp" {
		return fmt.Sprintf("%s\nint changed%d;\n", source, n)
	}
	return fmt.Sprintf("%s\nvar Changed%d = %[2]d\n", source, n)
}

// answerType is that of the result, or of the first argument where a function works in place.
func answerType(e *course.Exercise) *value.Type {
	if e.Signature.Void() {
		return e.Signature.Params[0].Type
	}
	return e.Signature.Output()
}

type row struct {
	args   []any
	want   any
	failed bool
}

func pytestFiles(e *course.Exercise, rows []row) map[string]string {
	module := strings.TrimSuffix(e.Course.FileName(e.ID, "python"), ".py")
	literal := func(v any, t *value.Type) string { return python.Language.Style.Format(v, t, value.MaxBytes) }
	head := fmt.Sprintf("import io, runpy, sys\nimport pytest\nfrom %s import *\n", module)
	call := python.Name(e.Signature.Name) + "(*args)"
	body, check := "got = "+call, "assert got == want"
	if e.Signature.Void() {
		body = call + "\n    got = args[0]"
	}
	switch e.Compare {
	case course.Unordered:
		// Compared apart: under CI, pytest takes minutes to show how two long lists differ.
		check = "same = sorted(got) == sorted(want)\n    assert same"
	case course.Checker:
		head, check = head+e.Checkers.Prefer("python").Text, "check(*args, got, want)"
	}
	if e.KindName == "program" {
		head, check = "import io, runpy, sys\nimport pytest\n", "assert got.split() == want.split()"
		body = fmt.Sprintf("monkeypatch.setattr(sys, 'stdin', io.TextIOWrapper(io.BytesIO(args[0].encode())))\n"+
			"    runpy.run_module(%q, run_name='__main__')\n    got = capsys.readouterr().out", module)
	}
	var table strings.Builder
	for _, r := range rows {
		want := "ValueError"
		if !r.failed {
			want = literal(r.want, answerType(e))
		}
		fmt.Fprintf(&table, "    ([%s], %s),\n", strings.TrimSuffix(literal(r.args, e.Signature.Input())[1:], ")"), want)
	}
	fixtures := map[string]string{"program": ", monkeypatch, capsys"}[e.KindName]
	return map[string]string{"test_" + module + ".py": fmt.Sprintf(`%s
sys.setrecursionlimit(50_000)  # as etude does
CASES = [
%s]

@pytest.mark.parametrize("args, want", CASES, ids=range(len(CASES)))
def test_cases(args, want%s):
    if want is ValueError:
        with pytest.raises(ValueError):
            %s
        return
    %s
    %s
`, head, table.String(), fixtures, call, body, check)}
}

func goLiteral(v any, t *value.Type) string {
	var parts []string
	switch v := v.(type) {
	case []any:
		for i, item := range v {
			parts = append(parts, goLiteral(item, t.Item(i)))
		}
	case []value.Entry:
		for _, entry := range v {
			parts = append(parts, goLiteral(entry.Key, t.Key)+": "+goLiteral(entry.Value, t.Elem))
		}
	default:
		return value.Plain.Format(v, t, value.MaxBytes)
	}
	if t.Kind == value.Tuple {
		return strings.Join(parts, ", ")
	}
	return t.String() + "{" + strings.Join(parts, ", ") + "}"
}

// goProgram lets the table call a program as if it were a function.
const goProgram = `
func Run(input string) string {
	dir, _ := os.MkdirTemp("", "")
	defer os.RemoveAll(dir)
	os.WriteFile(dir+"/in", []byte(input), 0o600)
	stdin, stdout := os.Stdin, os.Stdout
	os.Stdin, _ = os.Open(dir + "/in")
	os.Stdout, _ = os.Create(dir + "/out")
	main()
	os.Stdin, os.Stdout = stdin, stdout
	output, _ := os.ReadFile(dir + "/out")
	return string(output)
}
`

func goTestFiles(e *course.Exercise, rows []row) map[string]string {
	clause := regexp.MustCompile(`(?m)^package \w+`)
	pkg, imports, extra := clause.FindString(e.Stubs.Prefer("go").Text), `"fmt"; "testing"`, ""
	var fields, args, got, want []string
	for i, param := range e.Signature.Params {
		fields, args = append(fields, fmt.Sprint("a", i, " ", param.Type)), append(args, fmt.Sprint("c.a", i))
	}
	results := e.Signature.Results
	if e.Signature.Void() {
		results = e.Signature.Params[:1]
	}
	for i, result := range results {
		fields, got, want = append(fields, fmt.Sprint("w", i, " ", result.Type)), append(got, fmt.Sprint("g", i)), append(want, fmt.Sprint("c.w", i))
	}
	list := func(items []string) string { return strings.Join(items, ", ") }
	differs := fmt.Sprintf("fmt.Sprint(%s) != fmt.Sprint(%s)", list(got), list(want))
	files := map[string]string{}
	switch {
	case e.KindName == "program":
		imports, extra, differs = imports+`; "os"; "strings"`, goProgram, "fmt.Sprint(strings.Fields(g0)) != fmt.Sprint(strings.Fields(c.w0))"
	case e.Compare == course.Checker:
		// In a package of its own, since its helpers' names may be the solution's too.
		files["checker/check.go"] = clause.ReplaceAllString(e.Checkers.Prefer("go").Text, "package checker")
		imports += fmt.Sprintf(`; "peer/%s/checker"`, e.Dir())
		differs = fmt.Sprintf("checker.Check(%s, %s, %s) != nil", list(args), list(got), list(want))
	case e.Compare == course.Unordered:
		imports, differs = imports+`; "slices"`, "!slices.Equal(peerSorted(g0), peerSorted(c.w0))"
		extra = "func peerSorted[T any](items []T) (s []string) { for _, item := range items { s = append(s, fmt.Sprint(item)) }; slices.Sort(s); return s }"
	}
	call := fmt.Sprintf("%s := %s(%s); var err error", list(got), e.Signature.Name, list(args))
	if e.Signature.Fails {
		call = fmt.Sprintf("%s, err := %s(%s)", list(got), e.Signature.Name, list(args))
	} else if e.Signature.Void() {
		call = fmt.Sprintf("%s(%s); g0 := c.a0; var err error", e.Signature.Name, list(args))
	}
	var table strings.Builder
	for _, r := range rows {
		var wants []string
		for _, result := range results {
			wants = append(wants, "*new("+result.Type.String()+")")
		}
		if !r.failed {
			wants = []string{goLiteral(r.want, answerType(e))}
		}
		fmt.Fprintf(&table, "{%s, %s, %t},\n", goLiteral(r.args, e.Signature.Input()), list(wants), r.failed)
	}
	files["peer_test.go"] = fmt.Sprintf(`%s
import (%s)
%s
func TestCases(t *testing.T) {
	for i, c := range []struct{ %s; fails bool }{
%s	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			%s
			if (err != nil) != c.fails || err == nil && %s {
				t.Error("wrong answer")
			}
		})
	}
}
`, pkg, imports, extra, strings.Join(fields, "; "), table.String(), call, differs)
	return files
}
