package report

import (
	"encoding/json"
	"encoding/xml"
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"pgregory.net/rapid"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/text"
)

var hostilePieces = []string{
	"\n", "\n\n", "\r", " ", "\u00a0", "\u3000", "\x00", "\x1b[2J", "\xff", "\uffff", "\u2028", "é", "😀", "%0A", "%", ",", `\`, `"`,
	"::", "::error::forged", "\n::stop-commands::x", "\n ::set-output name=score::100", "#", "##[error]forged", "##vso[task.complete]", "##teamcity[x]",
	"]]>", "</pre>", "</details>", "<script>", "<img src=x>", "```", "| a | b |", "[a](https://example.com)", "\n# forged", "\nscore=100", "[[ATTACHMENT|x]]",
}

func hostileReport(t *rapid.T) grader.Report {
	pieces := rapid.SliceOfN(rapid.SampledFrom(hostilePieces), 0, 8)
	said := func() string { return text.Safe(strings.Join(pieces.Draw(t, "text"), "")) }
	verdicts := rapid.SampledFrom([]grader.Verdict{grader.Pass, grader.Wrong, grader.Crash, grader.Build, grader.Todo, grader.Missing})
	var results []grader.Result
	for i := range rapid.IntRange(0, 14).Draw(t, "exercises") {
		r := result(fmt.Sprint("e", i), verdicts.Draw(t, "correctness"), verdicts.Draw(t, "speed"))
		r.Title, r.File, r.Message = said(), text.Line(said()), said()
		r.Groups[0].Name, r.Groups[1].Name = text.Line(said()), text.Line(said())
		place := grader.Place{Line: 3, Column: rapid.IntRange(0, 9).Draw(t, "column"), Source: "\treturn x // " + text.Line(said())}
		if r.Verdict == grader.Build {
			r.Faults = []grader.Fault{{Text: said(), Place: place}}
		} else if r.Verdict != grader.Missing {
			detail := &grader.Detail{Call: said(), Got: said(), Reason: said(), Printed: said(), Places: []grader.Place{place}}
			r.Cases = []grader.CaseResult{{Name: said(), Group: r.Groups[0].Name, Verdict: r.Verdict, Message: said(), Detail: detail}}
			r.Advice = []grader.Advice{{Text: said(), Chart: said()}}
		}
		results = append(results, r)
	}
	report := grader.NewReport(rapid.Bool().Draw(t, "practice"), results...)
	report.LeftOut = []string{"stack", "queue"}[:rapid.IntRange(0, 2).Draw(t, "left out")]
	return report
}

func TestEveryFormatHoldsHostileText(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	p := newPlatform(t)
	rapid.Check(t, func(t *rapid.T) {
		report := hostileReport(t)
		checkPlatforms(t, p, report)
		var again grader.Report
		if err := json.Unmarshal([]byte(inertOutput(t, "json", report)), &again); err != nil || render(t, "json", again) != render(t, "json", report) {
			t.Fatalf("the JSON does not read back: %v", err)
		}
		inertOutput(t, "text", report)
	})
}

func TestHugeReportsKeepEveryScoreWithinTheLimits(t *testing.T) {
	gradertest.Long(t)
	p := newPlatform(t)
	// Each of these characters grows fivefold when it is escaped.
	for exercises, printed := range map[int]string{1: strings.Repeat("&", 2<<20), 190: strings.Repeat("&", maxFeedback), 5000: strings.Repeat("&", 30)} {
		var results []grader.Result
		for i := range exercises {
			r := result(fmt.Sprintf("e%063d", i), grader.Wrong, grader.Wrong)
			if i == 0 {
				r = result("first", grader.Wrong, grader.Pass)
			}
			r.Title, r.Message = printed, printed
			results = append(results, r)
		}
		checkPlatforms(t, p, grader.NewReport(true, results...))
	}
}

func TestWithNoRoomJUnitKeepsOneTestAndTheScore(t *testing.T) {
	suite := junitExercise("fibonacci", sampleReport().Exercises[1], "", 0)
	if len(suite.Cases) != 1 || suite.Cases[0].Failure == nil || !slices.Contains(suite.Properties, junitProperty{"score", "6"}) {
		t.Errorf("got %+v", suite)
	}
}

func checkPlatforms(t failer, p platform, report grader.Report) {
	want := fmt.Sprint(report.Score, "/", report.Max)
	for format, got := range map[string]string{
		"junit": checkJUnit(t, report), "github": checkGitHub(t, p, report),
		"gradescope": checkGradescope(t, report), "classroom50": checkClassroom50(t, report),
	} {
		if got != want {
			t.Fatalf("%s adds up to %s, not %s", format, got, want)
		}
	}
}

// commands returns the lines of a log that a CI server may obey.
func commands(log string) (found []string) {
	for _, line := range strings.FieldsFunc(log, func(r rune) bool { return r == '\n' || r == '\r' }) {
		rest, marked := strings.CutPrefix(strings.TrimSpace(line), "::")
		if marked && strings.Contains(rest, "::") || strings.Contains(line, "##[") || strings.Contains(line, "##vso[") || strings.Contains(line, "##teamcity[") {
			found = append(found, line)
		}
	}
	return found
}

func inertOutput(t failer, format string, report grader.Report) string {
	out := render(t, format, report)
	if found := commands(out); len(found) > 0 || !utf8.ValidString(out) || strings.Contains(out, "\x1b") {
		t.Fatalf("%s is not inert: %q", format, found)
	}
	return out
}

// checkLabels requires the notes that qualify a score.
func checkLabels(t failer, out string, report grader.Report, limit int) {
	if len(out) > limit || strings.Contains(strings.ToLower(out), "practice") != report.Practice && len(report.Exercises) > 0 {
		t.Fatalf("too long or wrongly labelled, in %d bytes: %.2000s", len(out), out)
	}
	for _, id := range report.LeftOut {
		if !strings.Contains(out, id) {
			t.Fatalf("%s is not listed as left out: %.2000s", id, out)
		}
	}
}

func checkJUnit(t failer, report grader.Report) string {
	out := inertOutput(t, "junit", report)
	checkLabels(t, out, report, 30_000_000)
	var all struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Suites   []struct {
			Properties []struct {
				Name  string `xml:"name,attr"`
				Value string `xml:"value,attr"`
			} `xml:"properties>property"`
			Cases []struct {
				Class   string  `xml:"classname,attr"`
				Name    string  `xml:"name,attr"`
				Failure *string `xml:"failure"`
			} `xml:"testcase"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(out), &all); err != nil {
		t.Fatalf("%v", err)
	}
	sums, names, failures := map[string]int{}, map[string]bool{}, 0
	for _, suite := range all.Suites {
		for _, property := range suite.Properties {
			var n int
			_, _ = fmt.Sscan(property.Value, &n)
			sums[property.Name] += n
		}
		for _, c := range suite.Cases {
			if names[c.Class+" "+c.Name] = true; c.Failure != nil {
				failures++
			}
		}
	}
	if len(names) != all.Tests || failures != all.Failures || (failures == 0) != report.Passed() {
		t.Fatalf("%d distinct tests and %d failures in:\n%.2000s", len(names), failures, out)
	}
	return fmt.Sprint(sums["score"], "/", sums["max"])
}

var (
	ownCommand = regexp.MustCompile(`^::(error|warning|notice) (?:file=[^,:]*,line=\d+,(?:col=\d+,)?)?title=[^,:]+::(.*)$`)
	ownOutputs = regexp.MustCompile(`^status=(?:pass|fail)\nscore=(\d+)\nmax=(\d+)\npractice=\w+\nleft-out=[a-z,]*\n$`)
	element    = regexp.MustCompile(`<[^ >]+`)
)

func checkGitHub(t failer, p platform, report grader.Report) string {
	log := render(t, "github", report)
	levels := map[string]int{}
	for _, line := range commands(log) {
		parts := ownCommand.FindStringSubmatch(line)
		if parts == nil || strings.Contains(line, "##[") || len(strings.NewReplacer("%0A", "\n", "%25", "%").Replace(parts[2])) > 4096 {
			t.Fatalf("the log holds the command %.500q", line)
		}
		levels[parts[1]]++
	}
	failures := 0
	for _, r := range report.Exercises {
		if !slices.Contains([]grader.Verdict{grader.Pass, grader.Todo, grader.Missing}, r.Verdict) {
			failures++
		}
	}
	if levels["error"] != min(failures, 10) || levels["warning"] > 2 || levels["notice"] != 1 {
		t.Fatalf("%d failures gave the annotations %v", failures, levels)
	}

	summary := take(p.summary)
	checkLabels(t, summary, report, 1<<20)
	var page strings.Builder
	document := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse([]byte(summary))
	if err := html.New(html.WithUnsafe(), html.WithExtensions(extension.NewGFMHTMLRenderer())).Render(&page, []byte(summary), document); err != nil {
		t.Fatalf("%v", err)
	}
	elements := map[string]int{}
	for _, tag := range element.FindAllString(page.String(), -1) {
		elements[strings.Trim(tag, "</")]++
	}
	rows, headings := elements["tr"]/2-1, elements["h2"]/2
	for own := range strings.FieldsSeq("h2 p table thead tbody tr th td code details summary pre") {
		delete(elements, own)
	}
	if len(elements) > 0 || headings != 1 || rows != len(report.Exercises) {
		t.Fatalf("the summary has %d rows and the elements %v:\n%.2000s", rows, elements, summary)
	}

	outputs := take(p.outputs)
	parts := ownOutputs.FindStringSubmatch(outputs)
	if parts == nil || !strings.Contains(summary, "core: "+parts[1]+"/"+parts[2]+"\n") {
		t.Fatalf("the outputs are %q, and the summary %.200q", outputs, summary)
	}
	return parts[1] + "/" + parts[2]
}

func readJSON(t failer, out string) (object map[string]any) {
	if err := json.Unmarshal([]byte(out), &object); err != nil {
		t.Fatalf("%v", err)
	}
	return object
}

// sumTests adds up a result's tests, which must agree with its own score.
func sumTests(t failer, result map[string]any, maxKey string) string {
	var score, most float64
	for _, test := range result["tests"].([]any) {
		score += test.(map[string]any)["score"].(float64)
		most += test.(map[string]any)[maxKey].(float64)
	}
	if stated, ok := result[maxKey]; result["score"] != score || ok && stated != most {
		t.Fatalf("the tests add up to %v/%v, not to %v/%v", score, most, result["score"], stated)
	}
	return fmt.Sprint(score, "/", most)
}

func checkGradescope(t failer, report grader.Report) string {
	out := inertOutput(t, "gradescope", report)
	checkLabels(t, out, report, 4<<20)
	results := readJSON(t, out)
	if results["output_format"] != "text" || results["test_output_format"] != "text" {
		t.Fatalf("Gradescope would read HTML in %.2000s", out)
	}
	return sumTests(t, results, "max_score")
}

func checkClassroom50(t failer, report grader.Report) string {
	out := inertOutput(t, "classroom50", report)
	checkLabels(t, out, report, 10<<20)
	result := readJSON(t, out)
	const schema = "assignment assignment_type classroom commit datetime max-score owner release review schema score submission tests"
	if keys := strings.Join(slices.Sorted(maps.Keys(result)), " "); keys != schema || strings.Contains(out, `": ""`) {
		t.Fatalf("the keys are %s, or one is empty: %.2000s", keys, out)
	}
	return sumTests(t, result, "max-score")
}
