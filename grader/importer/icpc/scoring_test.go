package icpc

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestScoredGroups(t *testing.T) {
	const legacy, modern = "type: scoring", "type: scoring\nproblem_format_version: 2023-07-draft"
	for name, c := range map[string]struct{ problem, secret, a, b, want string }{
		"pass-fail": {"", "", "", "", "secret 10 false [a/*.in b/*.in b/c/*.in]"},
		"least of each": {legacy, "on_reject: continue", "grader_flags: min\naccept_score: 30", "grader_flags: min\naccept_score: 70",
			"a 30 false [a/*.in]; b 70 false [b/*.in b/c/*.in]"},
		"inherited sum": {legacy, "grader_flags: always_accept\naccept_score: 5", "", "", "a 10 true [a/*.in]; b 5 false [b/*.in]; b/c 5 false [b/c/*.in]"},
		"average":       {legacy, "grader_flags: always_accept avg\naccept_score: 100", "", "", "a 50 true [a/*.in]; b 25 false [b/*.in]; b/c 25 false [b/c/*.in]"},
		"one rejection": {legacy, "", "", "", "secret 4 false [a/*.in b/*.in b/c/*.in]"},
		"own grader":    {legacy, "grading: custom", "", "", "secret 10 false [a/*.in b/*.in b/c/*.in]"},
		"repeated key":  {legacy, "accept_score: 1\naccept_score: 2", "", "", "secret 8 false [a/*.in b/*.in b/c/*.in]"},
		"dependency":    {modern, "", "max_score: 20", "max_score: 80\nrequire_pass: secret/a", "a 20 false [a/*.in]; b 80 false [a/*.in b/*.in b/c/*.in]"},
		"draft":         {modern, "", "scoring: {score: 30, aggregation: sum}", "", "a 30 true [a/*.in]; b 70 false [b/*.in b/c/*.in]"},
		"later group":   {modern, "", "require_pass: secret/b", "", `data/secret/a: require_pass: "secret/b" is no earlier group`},
	} {
		files := fstest.MapFS{"problem.yaml": {Data: []byte(c.problem)}}
		for dir, settings := range map[string]string{"": c.secret, "a/": c.a, "b/": c.b} {
			files["data/secret/"+dir+"testdata.yaml"] = &fstest.MapFile{Data: []byte(settings)}
		}
		for _, stem := range []string{"a/1", "a/2", "b/1", "b/c/1"} {
			files["data/secret/"+stem+".in"], files["data/secret/"+stem+".ans"] = &fstest.MapFile{}, &fstest.MapFile{}
		}
		entries, _ := Find(files, ".", "p")
		var got []string
		if e, err := entries[0].Read("p"); err != nil {
			got = append(got, err.Error())
		} else {
			for _, g := range e.Groups {
				got = append(got, fmt.Sprint(g.Name, " ", g.Points, g.Partial, g.Files))
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, strings.Join(got, "; "), c.want)
		}
	}
}
