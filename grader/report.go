package grader

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"example.com/etude/grader/course"
)

// ReportFormat is the version of a report's JSON form.
const ReportFormat = 1

// A Verdict is how a case or an exercise went.
type Verdict string

// The verdicts.
const (
	Pass    Verdict = "pass"
	Wrong   Verdict = "wrong"
	Slow    Verdict = "slow" // steps, CPU time or time asleep
	Crash   Verdict = "crash"
	Memory  Verdict = "memory"
	Output  Verdict = "output" // it printed or returned too much
	Build   Verdict = "build"
	Rule    Verdict = "rule" // it breaks forbid or require
	Todo    Verdict = "todo"
	Missing Verdict = "missing"
	Skipped Verdict = "skipped" // a case that was not run, as its group was lost
	Error   Verdict = "error"   // the fault of etude or the course, never the student's
)

// A Report is the result of grading one person's work. All of it may be shown
// to that person, and none of its texts holds a control character other than a
// line end or a tab.
type Report struct {
	Format   int           `json:"format"`
	Score    course.Points `json:"score"`
	Max      course.Points `json:"max"`
	Practice bool          `json:"practice,omitempty"` // graded against a pack
	// Incomplete says that some verdict is Error, so that Score is no grade.
	Incomplete bool     `json:"incomplete,omitempty"`
	Exercises  []Result `json:"exercises"`
	// LeftOut lists exercises of the kind "tests" that were not allowed to run.
	LeftOut []string `json:"left_out,omitempty"`
}

// A Result is the grade of one exercise.
type Result struct {
	ID       string        `json:"id"`
	Title    string        `json:"title"`
	Language string        `json:"language"`
	File     string        `json:"file"`
	Verdict  Verdict       `json:"verdict"` // Rule, or else that of the first case that failed
	Score    course.Points `json:"score"`
	Max      course.Points `json:"max"`
	Message  string        `json:"message"`
	Faults   []Fault       `json:"faults,omitempty"` // why it did not build, or the rules that it breaks
	Advice   []Advice      `json:"advice"`
	Groups   []GroupResult `json:"groups"`
	Cases    []CaseResult  `json:"cases"` // empty where nothing could be run

	// TestsNotRun counts the skipped cases, where those are tests.
	TestsNotRun int `json:"tests_not_run,omitempty"`

	// Mistakes are what Options.FindMistakes has found.
	Mistakes []Mistake `json:"mistakes,omitempty"`

	// Reused says that it came from the cache of results.
	Reused   bool `json:"-"`
	doubtful bool // the machine may be to blame for it
}

// A GroupResult is the points of one group, which are all won or all lost unless it is partial.
type GroupResult struct {
	Name    string        `json:"name"`
	Verdict Verdict       `json:"verdict"`
	Score   course.Points `json:"score"`
	Max     course.Points `json:"max"`
	// Cases is how many cases share the points of a partial group, of which Passed did.
	Cases  int `json:"cases,omitempty"`
	Passed int `json:"passed,omitempty"`
}

// A CaseResult is how one case went.
type CaseResult struct {
	Name           string  `json:"name"`
	Group          string  `json:"group"`
	Function       string  `json:"function,omitempty"` // that it calls, where the exercise has several
	Verdict        Verdict `json:"verdict"`
	Steps          int64   `json:"steps"`
	StepLimit      int64   `json:"step_limit,omitempty"`
	ReferenceSteps int64   `json:"reference_steps,omitempty"`
	CPUMillis      int64   `json:"cpu_ms"`
	Message        string  `json:"message,omitempty"`
	// Inputs is how many the line stands for, where a group repeats a size. The rest
	// is of the first that failed, or else of the one with the most steps.
	Inputs int `json:"inputs,omitempty"`
	// Detail is set for a shown case that failed or printed; never for a hidden one.
	Detail *Detail `json:"detail,omitempty"`
}

// Failed reports whether the case was run and did not pass.
func (c CaseResult) Failed() bool { return c.Verdict != Pass && c.Verdict != Skipped }

// A Detail is what happened on an input that the student may see.
type Detail struct {
	After  string  `json:"after,omitempty"` // the calls before it in its list, one on a line
	Call   string  `json:"call,omitempty"`  // the call, or the name of a test
	Input  string  `json:"input,omitempty"` // a program's input, or a grid, on several lines
	Got    string  `json:"got,omitempty"`
	Want   string  `json:"want,omitempty"`
	Reason string  `json:"reason,omitempty"`
	Places []Place `json:"places,omitempty"` // innermost call first
	// Note says what the first place did, unless it crashed. Variables are its values at a crash, one on a line.
	Note      string `json:"note,omitempty"`
	Variables string `json:"variables,omitempty"`
	Printed   string `json:"printed,omitempty"`
	IsTest    bool   `json:"is_test,omitempty"` // of a test file, whose own report is in Printed
}

// A Fault is one error of a build, or one rule that is broken.
type Fault struct {
	Text  string `json:"text"`
	Place Place  `json:"place,omitzero"`
}

// String returns the text, after its line if it has one.
func (f Fault) String() string {
	if f.Place.Line == 0 {
		return f.Text
	}
	return fmt.Sprintf("%s: %s", f.Place, f.Text)
}

// A Place is a line of one of the student's own files.
type Place struct {
	File   string `json:"file,omitempty"` // unless it is the result's
	Cell   int    `json:"cell,omitempty"` // of a notebook, among all its cells; the line is then that cell's
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"` // in bytes, from 1
	Source string `json:"source"`
}

// String writes "line 3", "cell 2, line 3" or "circle.py, line 3".
func (p Place) String() string {
	where := fmt.Sprint("line ", p.Line)
	if p.Cell > 0 {
		where = fmt.Sprintf("cell %d, %s", p.Cell, where)
	}
	if p.File != "" {
		where = path.Base(p.File) + ", " + where
	}
	return where
}

// In writes the place with its file's name, given the result's file: "shape.py:3" or "shape.ipynb, cell 2, line 3".
func (p Place) In(file string) string {
	if p.File = cmp.Or(p.File, file); p.Cell > 0 {
		return p.String()
	}
	return fmt.Sprintf("%s:%d", path.Base(p.File), p.Line)
}

// AdviceKind sorts advice.
type AdviceKind string

// The kinds of advice.
const (
	RepeatedCalls  AdviceKind = "repeated-calls"
	Growth         AdviceKind = "growth"
	Counterexample AdviceKind = "counterexample"
	KnownMistake   AdviceKind = "known-mistake"
	CostlyLine     AdviceKind = "costly-line"  // its first place takes the steps, or never ends
	FailingLine    AdviceKind = "failing-line" // at which an example crashed, or returned a wrong result
	KeptState      AdviceKind = "kept-state"
	FileChoice     AdviceKind = "file-choice" // which file was taken for the solution
)

// Advice is one finding about why a solution failed.
type Advice struct {
	Kind   AdviceKind `json:"kind"`
	Text   string     `json:"text"`
	Chart  string     `json:"chart,omitempty"`
	Detail *Detail    `json:"detail,omitempty"`
	// Case is the input of a counterexample, solved. It ends with the call that fails.
	Case *course.Case `json:"-"`
}

// NewReport adds the results up.
func NewReport(practice bool, results ...Result) Report {
	report := Report{Format: ReportFormat, Practice: practice, Exercises: append([]Result{}, results...)}
	for _, result := range results {
		report.Score += result.Score
		report.Max += result.Max
		report.Incomplete = report.Incomplete || result.Verdict == Error
	}
	return report
}

// Passed reports whether every exercise passed.
func (r Report) Passed() bool {
	return !slices.ContainsFunc(r.Exercises, func(result Result) bool { return result.Verdict != Pass })
}

// FirstFailure returns the case that gave the exercise its verdict, or nil.
func (r Result) FirstFailure() *CaseResult {
	for i, c := range r.Cases {
		if c.Failed() {
			return &r.Cases[i]
		}
	}
	return nil
}

// Redacted returns the report as the student may read it where the grade counts.
// Practice cases are no secret.
func (r Report) Redacted() Report {
	if !r.Practice {
		r.Exercises = slices.Clone(r.Exercises)
		for i, result := range r.Exercises {
			r.Exercises[i] = result.Redacted()
		}
	}
	return r
}

// Redacted returns the result without its mistakes and the counts, limits and times of its hidden
// cases, from which their inputs and answers can be worked out.
func (r Result) Redacted() Result {
	r.Cases, r.Mistakes = slices.Clone(r.Cases), nil
	for i := range r.Cases {
		if c := &r.Cases[i]; c.Group != course.ExampleGroup {
			c.Steps, c.StepLimit, c.ReferenceSteps, c.CPUMillis = 0, 0, 0, 0
		}
	}
	return r
}
