package bench

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/value"
)

// This file has the peers of an exercise with one function: a table test with a row for each case.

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
	head := fmt.Sprintf("import sys\nimport pytest\nfrom %s import *\n", module)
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
	var table strings.Builder
	for _, r := range rows {
		want := "ValueError"
		if !r.failed {
			want = literal(r.want, answerType(e))
		}
		fmt.Fprintf(&table, "    ([%s], %s),\n", strings.TrimSuffix(literal(r.args, e.Signature.Input())[1:], ")"), want)
	}
	return map[string]string{"test_" + module + ".py": fmt.Sprintf(`%s
sys.setrecursionlimit(50_000)  # as etude does
CASES = [
%s]

@pytest.mark.parametrize("args, want", CASES, ids=range(len(CASES)))
def test_cases(args, want):
    if want is ValueError:
        with pytest.raises(ValueError):
            %s
        return
    %s
    %s
`, head, table.String(), call, body, check)}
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
	switch e.Compare {
	case course.Checker:
		// In a package of its own, since its helpers' names may be the solution's too.
		files["checker/check.go"] = clause.ReplaceAllString(e.Checkers.Prefer("go").Text, "package checker")
		imports += fmt.Sprintf(`; "peer/%s/checker"`, e.Dir())
		differs = fmt.Sprintf("checker.Check(%s, %s, %s) != nil", list(args), list(got), list(want))
	case course.Unordered:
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
