package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

const junitLimit = 30_000_000 // GitLab's, for one file

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value any    `xml:"value,attr"`
}

// A junitCase has no system-out, where GitLab would obey [[ATTACHMENT|...]].
type junitCase struct {
	Class   string       `xml:"classname,attr"`
	Name    string       `xml:"name,attr"`
	File    string       `xml:"file,attr,omitempty"`
	Time    string       `xml:"time,attr,omitempty"`
	Failure *junitReason `xml:"failure"`
	Error   *junitReason `xml:"error"`
	Skipped *junitReason `xml:"skipped"`
}

// A junitReason says it twice: Jenkins shows the attribute, GitLab the body.
type junitReason struct {
	Message string         `xml:"message,attr"`
	Type    grader.Verdict `xml:"type,attr,omitempty"`
	Body    string         `xml:",chardata"`
}

// writeJUnit writes a suite for each exercise, with a test for each group.
func writeJUnit(w io.Writer, report grader.Report) error {
	texts, class := feedback(report), ""
	if report.Practice {
		class = "practice." // GitLab shows no name but the class's
	}
	return writeFitting(w, junitLimit, func(room int) (string, error) {
		all := junitSuites{Name: total(report)}
		for i, result := range report.Exercises {
			all.add(junitExercise(class+result.ID, result, clip(texts[i], room), room))
		}
		for _, id := range report.LeftOut {
			all.add(junitSuite{
				Name: id, Properties: []junitProperty{{"left_out", true}},
				Cases: []junitCase{{Class: class + id, Name: "left out", Skipped: &junitReason{Message: leftOutNote, Body: leftOutNote}}},
			})
		}
		// The encoder spells out line ends, so no text of a student's starts a line.
		encoded, err := xml.MarshalIndent(all, "", "  ")
		return xml.Header + spellMarkers(string(encoded), "&#91;") + "\n", err
	})
}

func (all *junitSuites) add(suite junitSuite) {
	for _, c := range suite.Cases {
		for _, counts := range []*junitCounts{&all.junitCounts, &suite.junitCounts} {
			counts.Tests++
			switch {
			case c.Failure != nil:
				counts.Failures++
			case c.Error != nil:
				counts.Errors++
			case c.Skipped != nil:
				counts.Skipped++
			}
		}
	}
	all.Suites = append(all.Suites, suite)
}

func junitExercise(class string, r grader.Result, feedback string, room int) junitSuite {
	suite := junitSuite{Name: r.ID, Properties: []junitProperty{{"verdict", r.Verdict}, {"max", r.Max.String()}}}
	if r.Verdict != grader.Error {
		suite.Properties = append(suite.Properties, junitProperty{"score", r.Score.String()})
	}
	millis, messages := map[string]int64{}, map[string]string{}
	for _, c := range slices.Backward(r.Cases) {
		if millis[c.Group] += c.CPUMillis; c.Failed() {
			messages[c.Group] = c.Name + ": " + c.Message
		}
	}
	groups := junitGroups(r)
	if room == 0 {
		groups = []grader.GroupResult{{Name: "all", Verdict: r.Verdict}}
	}
	taken := map[string]bool{}
	for i, group := range groups {
		c := junitCase{Class: class, Name: short(group.Name), File: clip(r.File, min(room, 1000))}
		c.Time = fmt.Sprintf("%.3f", float64(millis[group.Name])/1000)
		for taken[c.Name] { // GitLab drops all but the first test of a name
			c.Name += fmt.Sprintf(" (%d)", i)
		}
		taken[c.Name] = true
		message, ok := messages[group.Name]
		if !ok || group.Verdict == grader.Rule {
			message = r.Message
		}
		reason := &junitReason{clip(message, min(room, 1000)), group.Verdict, Painter{}.Headline(r) + "\n" + feedback}
		if group.Verdict == grader.Error {
			c.Error = reason
		} else if group.Verdict != grader.Pass {
			c.Failure = reason
		}
		suite.Cases = append(suite.Cases, c)
	}
	return suite
}

// junitGroups puts the examples before the groups. They win no points, but can
// alone fail an exercise. They run first, so a failure among them is the first.
func junitGroups(r grader.Result) []grader.GroupResult {
	if len(r.Groups) > 0 && (len(r.Cases) == 0 || r.Cases[0].Group != course.ExampleGroup) {
		return r.Groups
	}
	examples := grader.GroupResult{Name: course.ExampleGroup, Verdict: r.Verdict}
	if first := r.FirstFailure(); first != nil && first.Group == course.ExampleGroup {
		examples.Verdict = first.Verdict
	} else if len(r.Cases) > 0 {
		examples.Verdict = grader.Pass
	}
	return append([]grader.GroupResult{examples}, r.Groups...)
}
