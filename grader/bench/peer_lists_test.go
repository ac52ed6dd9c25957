package bench

import (
	"fmt"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/value"
)

// This file has the peers of an exercise with several functions or a class: a table
// with a list of calls for each case.

func pytestLists(e *course.Exercise, cases []course.Case) map[string]string {
	module, style := strings.TrimSuffix(e.Course.FileName(e.ID, "python"), ".py"), python.Language.Style
	var table strings.Builder
	for _, c := range cases {
		table.WriteString("    [")
		for _, call := range c.Calls {
			f, want := e.Of(call).Signature, "None"
			if call.Want.Failed {
				want = "Exception"
			} else if f.HasResult() {
				want = value.WriteLiteral(e.Of(call).Decode(call.Want.Value).Value, f.Output())
			}
			_, args, _ := strings.Cut(value.WriteCall(f, e.Args(call)), "(")
			fmt.Fprintf(&table, "(%q, [%s], %s), ", style.Function(f), strings.TrimSuffix(args, ")"), want)
		}
		table.WriteString("],\n")
	}
	start := "owner = " + module
	if e.IsObject() {
		start = fmt.Sprintf("owner, calls = %s.%s(*calls[0][1]), calls[1:]", module, e.Declared.Class)
	}
	return map[string]string{"test_" + module + ".py": fmt.Sprintf(`import pytest
import %s

CASES = [
%s]

@pytest.mark.parametrize("calls", CASES, ids=range(len(CASES)))
def test_cases(calls):
    %s
    for name, args, want in calls:
        try:
            got = getattr(owner, name)(*args)
        except Exception:
            got = Exception
        assert got == want
`, module, table.String(), start)}
}

func goTestLists(e *course.Exercise, cases []course.Case) map[string]string {
	var fields, choices, table strings.Builder
	for n, f := range e.Declared.Functions {
		var args, got, checks []string
		for i, param := range f.Params {
			fmt.Fprintf(&fields, "a%d_%d %s\n", n, i, param.Type)
			args = append(args, fmt.Sprintf("c.a%d_%d", n, i))
		}
		for i, result := range f.Results {
			fmt.Fprintf(&fields, "r%d_%d %s\n", n, i, result.Type)
			got, checks = append(got, fmt.Sprint("r", i)), append(checks, fmt.Sprintf("!c.fails && !reflect.DeepEqual(r%d, c.r%d_%[1]d)", i, n))
		}
		if f.Fails {
			got, checks = append(got, "err"), append(checks, "(err != nil) != c.fails")
		}
		call := f.Name + "(" + strings.Join(args, ", ") + ")"
		switch f.Role {
		case value.Constructor:
			call = "object = " + call
		case value.Method:
			call = "object." + call
		}
		if len(got) > 0 {
			call = fmt.Sprintf("if %s := %s; %s { t.Fatal(c) }", strings.Join(got, ", "), call, strings.Join(checks, " || "))
		}
		fmt.Fprintf(&choices, "case %d: %s\n", n, call)
	}
	for _, c := range cases {
		table.WriteString("{\n")
		for _, call := range c.Calls {
			f := e.Of(call).Signature
			fmt.Fprintf(&table, "{function: %d, fails: %t", call.Function, call.Want.Failed)
			for i, arg := range e.Args(call) {
				fmt.Fprintf(&table, ", a%d_%d: %s", call.Function, i, goLiteral(arg, f.Params[i].Type))
			}
			if len(f.Results) == 1 && !call.Want.Failed {
				fmt.Fprintf(&table, ", r%d_0: %s", call.Function, goLiteral(e.Of(call).Decode(call.Want.Value).Value, f.Output()))
			}
			table.WriteString("},\n")
		}
		table.WriteString("},\n")
	}
	object := ""
	if e.IsObject() {
		object = "var object " + e.Signature.Receiver
	}
	return map[string]string{"peer_test.go": fmt.Sprintf(`package %s

import ("reflect"; "testing")

type peerCall struct { function int; fails bool
%s}

var peerCases = [][]peerCall{
%s}

func TestCases(t *testing.T) {
	for _, calls := range peerCases {
		%s
		for _, c := range calls {
			switch c.function {
			%s}
		}
	}
}
`, golang.PackageName(e.ID), fields.String(), table.String(), object, choices.String())}
}
