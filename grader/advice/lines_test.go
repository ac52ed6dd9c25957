package advice_test

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/gradertest"
)

func TestAdvicePointsAtLines(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.BuiltIn(t)
	comment := regexp.MustCompile(` +(?:#|//) ([a-z-]+): (.*)`)
	for _, file := range gradertest.Sample(gradertest.Must(txtar.ParseFile("testdata/lines.txtar"))(t).Files, 5) {
		t.Run(file.Name, func(t *testing.T) {
			language := map[string]string{".go": "go", ".py": "python", ".java": "java"}[path.Ext(file.Name)]
			found := explain(t, g, path.Dir(file.Name), language, comment.ReplaceAllString(string(file.Data), ""))
			if !comment.Match(file.Data) {
				t.Error("it says nothing of its advice")
			}
			for i, line := range strings.Split(string(file.Data), "\n") {
				if want := comment.FindStringSubmatch(line); want != nil {
					checkFinding(t, file.Name, slices.DeleteFunc(slices.Clone(found), func(a grader.Advice) bool {
						return a.Detail == nil || len(a.Detail.Places) == 0 || a.Detail.Places[0].Line != i+1
					}), grader.AdviceKind(want[1]), want[2])
				}
			}
		})
	}
}

func TestEarlyAdviceIsForEndlessLoopsAlone(t *testing.T) {
	t.Parallel()
	gradertest.NeedLanguage(t, "python")
	g := gradertest.BuiltIn(t)
	const start = "def fibonacci(n):\n    a, b, i = 0, 1, 0\n    while i != n:\n        "
	for body, want := range map[string]string{
		"a, b = b, a":                    "never to end.*`i` stays 0",
		"i -= 1":                         "still running.*`n` stays \\d+, `i` is by now -\\d+",
		"a, b, i = b, a + b, i + 1":      "",
		"a, i = a + fibonacci(i), i + 1": "",
	} {
		s := gradertest.Submit(t, g, "fibonacci", "python", start+body+"\n    return a\n")
		checkFinding(t, body, gradertest.Must(advice.Early(t.Context(), g, s))(t), grader.CostlyLine, want)
	}
}
