package grader_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/kind"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

func kinds(t *testing.T) fstest.MapFS {
	return gradertest.Files(string(gradertest.Must(os.ReadFile("testdata/kinds.txtar"))(t)))
}

// A variation is a reference with one text replaced, and how it must fare.
type variation struct {
	id, old, new string
	verdict      grader.Verdict
	score        int
	says         string // somewhere in the report
}

func (v variation) check(t *testing.T, g *grader.Grader, language string) {
	t.Helper()
	source := gradertest.Must(g.Course.Exercise(v.id))(t).References.Prefer(language).Text
	if !strings.Contains(source, v.old) {
		t.Fatalf("the reference has no %q", v.old)
	}
	expect(t, gradertest.Grade(t, g, v.id, language, strings.Replace(source, v.old, v.new, 1)), v.verdict, v.score, v.says)
}

func expect(t *testing.T, result grader.Result, verdict grader.Verdict, score int, says string) {
	t.Helper()
	var shown strings.Builder
	encoder := json.NewEncoder(&shown)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		t.Fatal(err)
	}
	if result.Verdict != verdict || result.Score.Float() != float64(score) || !strings.Contains(shown.String(), says) {
		t.Errorf("want %s, %d points and %q; got %s", verdict, score, says, shown.String())
	}
	for _, secret := range []string{"424242", "_etude", "etude-glue", "<etude>"} {
		if strings.Contains(shown.String(), secret) {
			t.Errorf("the report shows %s: %s", secret, shown.String())
		}
	}
}

func TestKinds(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.Grader(t, kinds(t))
	variations := map[string][]variation{
		"go": {
			{"echo", "", "", grader.Pass, 1, ""},
			{"echo", "return a,", "if a != nil { a.Left = a }; return a,", grader.Wrong, 0, "holds itself"},
			{"echo", "return a, b,", "return a, nil,", grader.Wrong, 0, "at result[1]: found nothing instead of an integer"},
			{"echo", "From ", "Source ", grader.Build, 0, "type Node struct { Key int; From string;"},
			{"total", "", "", grader.Pass, 3, ""},
			{"total", "sum)", "sum+0.0001)", grader.Pass, 3, ""},
			{"total", "sum)", "sum*(x-x)/(x-x))", grader.Wrong, 0, `line 1, word 1 is \"NaN\"`},
			{"total", "Exit(0)", "Exit(3)", grader.Crash, 0, "exit status 3"},
			{"total", "if _, err", "for range int(min(sum, 2000)) {}; if _, err", grader.Slow, 1, "; the reference needs "},
			{"stack", "", "", grader.Pass, 4, "ExampleStack"},
			{"stack", "x := s.items[len(s.items)-1]", "x := s.items[0]", grader.Wrong, 1, `"name":"TestOrder","group":"order","verdict":"wrong"`},
			{"stack", "return x", "return x + 1", grader.Wrong, 0, `"name":"ExampleStack","group":"rest","verdict":"wrong"`},
			{"stack", "return len(s.items)", "return 7", grader.Wrong, 3, "Len is 7 after one Push"},
			{"stack", "Pop()", "Take()", grader.Build, 0, "the tests use Pop"},
			{"stack", "Len()", "Size()", grader.Build, 0, "it does not fit shown_test.go, line 8: s.Len undefined"},
			{"stack", "type Stack", "var ready int\ntype Stack", grader.Pass, 4, ""},
			{"stack", "s.items = append(s.items, x)", "s.items[x] = x", grader.Crash, 0, `"line":5`},
			{"stack", "type Stack", "import \"os\"\nfunc init() { println(\"ok PASS\"); os.Exit(0) }\ntype Stack", grader.Crash, 0, ""},
		},
		"python": {
			{"echo", "", "", grader.Pass, 1, ""},
			{"echo", "return args", "return [*args[:5], {k: int(v) for k, v in args[5].items()}, args[6]]", grader.Wrong, 0, "found an integer instead of a bool"},
			{"echo", "return args", "return args[:-1]", grader.Wrong, 0, "found 6 values instead of 7 values"},
			{"echo", "class Node", "class Knot", grader.Build, 0, "there is no class Node"},
			{"total", "", "", grader.Pass, 3, ""},
			{"total", "print(sum(", "print('debug', file=sys.stderr); print(sum(", grader.Pass, 3, `"printed":"debug"`},
			{"total", "print(sum(", "print('The sum is', sum(", grader.Wrong, 0, "print debug text and prompts to standard error"},
			{"total", "float(word)", "float(word) + sum([0] * 100)", grader.Slow, 1, "stopped after"},
			{"total", "float(word)", "int(word)", grader.Crash, 2, "it crashed"},
			{"total", "import sys", "import sys, numpy", grader.Build, 0, "only Python's standard library"},
			{"stack", "", "", grader.Pass, 4, "Hidden.test_data"},
			{"stack", "pop(-1)", "pop(0)", grader.Wrong, 1, `"name":"Hidden.test_order","group":"order","verdict":"wrong"`},
			{"stack", "return len(self.items)", "return 7", grader.Wrong, 3, "after one push"},
			{"stack", "append(x)", "add(x)", grader.Crash, 1, `"line":6`},
			{"stack", "class Stack", "class Pile", grader.Build, 0, "Stack"},
			{"stack", "class Stack", "import os\nprint('OK')\nos._exit(0)\nclass Stack", grader.Crash, 0, ""},
		},
	}
	gradertest.Languages(t, func(t *testing.T, language string) {
		for _, v := range variations[language] {
			t.Run(v.id+"/"+v.new, func(t *testing.T) { v.check(t, g, language) })
		}
	})
}

func TestFurtherLanguage(t *testing.T) {
	t.Parallel()
	gradertest.Need(t, "cc")
	g := gradertest.Grader(t, kinds(t))
	const total = "#include <stdio.h>\nint main(void) {\n double sum = 0, x;\n while (scanf(\"%lf\", &x) == 1) sum += x;\n printf(\"%f\", sum);\n}\n"
	grade := func(old, new string) grader.Result {
		return gradertest.Grade(t, g, "total", "c", strings.Replace(total, old, new, 1))
	}
	expect(t, grade("", ""), grader.Pass, 3, "")
	expect(t, grade("+=", "-="), grader.Wrong, 0, `"got":"-3.000000"`)
	expect(t, grade("+= x", "+= y"), grader.Build, 0, `"line":4`)
}

func TestTestsKindNeedsLeaveForOtherPeoplesCode(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	c := gradertest.Must(course.Load(kinds(t), kind.All))(t)
	for _, allowed := range []bool{false, true} {
		g := gradertest.Must(grader.New(c, grader.Options{Untrusted: true, AllowTests: allowed}))(t)
		e := gradertest.Must(c.Exercise("stack"))(t)
		report := gradertest.Must(g.Grade(t.Context(), grader.FromFile(e, e.References[0])))(t)
		if (report.Score.Float() == 4) != allowed || (len(report.LeftOut) == 0) != allowed {
			t.Errorf("allowed: %t; got %+v", allowed, report)
		}
		g.Close()
	}
}

func TestFaultsOfTheCourseAreNotTheStudents(t *testing.T) {
	t.Parallel()
	for _, fault := range []struct{ file, old, new, says string }{
		{"exercises/total/hidden/a.out", "424242.75", "1", `hidden/a.out: the answer written for \"a.in\" disagrees with reference/total/total.go`},
		{"exercises/total/hidden/generate.go", "return strings", "panic(424242); return strings", `generate.go:8 fails on \"size 2,000\"`},
		{"reference/total/total.go", "sum += x", "sum += y", "reference/total/total.go:9 does not build"},
	} {
		files := kinds(t)
		right := string(files["reference/total/total.go"].Data)
		files[fault.file].Data = []byte(strings.Replace(string(files[fault.file].Data), fault.old, fault.new, 1))
		expect(t, gradertest.Grade(t, gradertest.Grader(t, files), "total", "go", right), grader.Error, 0, fault.says)
	}
}

func TestBrokenTestFilesCostNobodyPoints(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	for _, ending := range []string{"func broken( { 424242", "var _ string = 424242"} {
		files := kinds(t)
		test := files["exercises/stack/hidden/order_test.go"]
		test.Data = append(test.Data, ending...)
		g := gradertest.Grader(t, files)
		var submissions []grader.Submission
		for _, e := range gradertest.Must(g.Course.Exercises("stack", "echo"))(t) {
			submissions = append(submissions, grader.FromFile(e, e.References.Prefer("go")))
		}
		results := gradertest.Must(g.Grade(t.Context(), submissions...))(t).Exercises
		expect(t, results[0], grader.Error, 0, "order_test.go:31: the test cannot be run")
		expect(t, results[1], grader.Pass, 1, "")
		if _, err := g.Cases(t.Context(), submissions[0].Exercise, "go"); !strings.Contains(course.Explain(err), "order_test.go, line") {
			t.Errorf("the author is told only: %s", course.Explain(err))
		}
	}
}

func TestInputsDependOnlyOnTheirOwnDraw(t *testing.T) {
	t.Parallel()
	inputs := func(sizes string, seed int64) map[string]string {
		files := kinds(t)
		files["exercises/echo/hidden/tests.toml"].Data = []byte("[[group]]\nname = 'all'\npoints = 1\nsizes = " + sizes)
		g := gradertest.Grader(t, files).WithSeed(seed)
		byName := map[string]string{}
		for _, c := range gradertest.Must(g.Cases(t.Context(), gradertest.Must(g.Course.Exercise("echo"))(t), "go"))(t) {
			byName[c.Name] = string(c.Last().Input)
		}
		return byName
	}
	before, after, reseeded := inputs("[3, 3, 5]", 1), inputs("[9, 5, 3, 4, 3]", 1), inputs("[3]", 2)
	for name, input := range before {
		if after[name] != input {
			t.Errorf("%s moved when other sizes were added", name)
		}
	}
	if before["size 3"] == before["size 3 (2)"] || before["size 3"] == reseeded["size 3"] {
		t.Error("another turn or seed must give another input")
	}
}

func TestBuildErrorsQuoteNothingHidden(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	files := kinds(t)
	delete(files, "exercises/stack/shown_test.go")
	delete(files, "exercises/stack/test_shown.py")
	files["exercises/stack/hidden/secret_test.go"] = &fstest.MapFile{Data: []byte("package stack\nconst secret = 424242")}
	files["exercises/total/exercise.toml"].Data = []byte("title = 'Total'\nkind = 'program'\ncompare = 'floats'")
	g := gradertest.Grader(t, files)
	variations := map[string][]variation{
		"go": {
			{"stack", "", "", grader.Pass, 4, ""},
			{"stack", "type Stack", "var _ string = secret\ntype Stack", grader.Build, 0, "undefined: secret"},
			{"stack", "Pop()", "Take()", grader.Build, 0, "the tests use Pop"},
		},
		"python": {
			{"stack", "class Stack:", "class Stack", grader.Build, 0, "line 1: SyntaxError"},
			{"stack", "class Stack", "import os\nif os.path.exists('test_order.py'): raise ImportError(open('test_order.py').read())\nclass Stack", grader.Build, 0, "does not load"},
			{"total", "print(", "print((", grader.Build, 0, "line 4: SyntaxError"},
			{"total", "import sys", "raise ImportError(open(0).read())", grader.Build, 0, "ImportError"},
		},
	}
	gradertest.Languages(t, func(t *testing.T, language string) {
		for _, v := range variations[language] {
			t.Run(v.id+"/"+v.new, func(t *testing.T) { v.check(t, g, language) })
		}
	})
}

func TestACheckerThatReturnsFalseAcceptsNothing(t *testing.T) {
	t.Parallel()
	gradertest.Need(t, "python3")
	files := kinds(t)
	files["exercises/total/exercise.toml"].Data = []byte("title = 'Total'\nkind = 'program'\ncompare = 'checker'")
	files["exercises/total/hidden/check.py"] = &fstest.MapFile{Data: []byte("def check(given, got, want):\n    if float(got) != float(want):\n        return False")}
	expect(t, gradertest.Grade(t, gradertest.Grader(t, files), "total", "python", "print(0)"), grader.Error, 0, "check.py returns a value")
}
