package course

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/etude/grader/internal/lists"
)

// ExampleGroup is the group of the cases that are shown and worth no points.
const ExampleGroup = "examples"

// A Case is a list of calls, which one process answers in order, under one step
// limit. Loading fills in what the author wrote; running the reference fills in
// the rest.
type Case struct {
	Name  string `json:"name"`
	Group string `json:"group"`
	Size  int    `json:"size,omitempty"` // if it was generated
	Turn  int    `json:"turn,omitempty"` // among the draws of that size
	// Repeated says that a report has one line for it and its neighbours of the same size.
	Repeated bool   `json:"repeated,omitempty"`
	Calls    []Call `json:"calls,omitempty"`
	// Skipped, in the last case of a suite, names the tests that are left out as the reference skips them.
	Skipped []string `json:"skipped,omitempty"`
	// WantFile is where a written answer stands, unless that is in tests.toml.
	WantFile string `json:"-"`

	Steps     int64         `json:"steps"`                // that the reference took
	CPU       time.Duration `json:"cpu_ns"`               // that a reference in the same language took
	StepLimit int64         `json:"step_limit,omitempty"` // in speed groups
}

// A Call is one input and its right answer.
type Call struct {
	Function int     `json:"function,omitempty"` // its place among those that are declared
	Input    []byte  `json:"input,omitempty"`    // the arguments, as encoded by package value
	Want     *Answer `json:"want,omitempty"`
}

// An Answer is what a call came back with.
type Answer struct {
	Value  []byte `json:"value,omitempty"` // as encoded by package value
	Failed bool   `json:"failed,omitempty"`
	Raised string `json:"raised,omitempty"` // the class of the exception, where the spec lists some
	// Args are the arguments after the call, and Printed its output, where the spec observes them.
	Args    [][]byte `json:"args,omitempty"`
	Printed string   `json:"printed,omitempty"`
}

// Last returns the call that ends the case.
func (c Case) Last() Call { return c.Calls[len(c.Calls)-1] }

// Subject returns the place of its first call's function, as in Exercise.Subjects.
func (c Case) Subject() int { return c.Calls[0].Function }

// IsSolved reports whether each of the case's calls has its right answer.
func (c Case) IsSolved() bool {
	return !slices.ContainsFunc(c.Calls, func(call Call) bool { return call.Want == nil })
}

// IsExample reports whether it is one of the cases that are shown and worth no points.
func (c Case) IsExample() bool { return c.Group == ExampleGroup }

// ErrorName returns what to call an answer that has Failed.
func (a Answer) ErrorName() string { return cmp.Or(a.Raised, "an error") }

// Size returns about how many bytes the answer takes.
func (a *Answer) Size() (size int) {
	if a == nil {
		return 0
	}
	for _, arg := range a.Args {
		size += len(arg)
	}
	return size + len(a.Value) + len(a.Printed)
}

// AnswerSize returns about how many bytes its answers take.
func (c Case) AnswerSize() (size int) {
	for _, call := range c.Calls {
		size += call.Want.Size()
	}
	return size
}

// Inputs returns the inputs of all the calls, as a text that tells cases apart.
func (c Case) Inputs() string {
	var inputs strings.Builder
	for _, call := range c.Calls {
		if call.Function > 0 {
			inputs.WriteString(strconv.Itoa(call.Function))
		}
		inputs.Write(call.Input)
	}
	return inputs.String()
}

// InGroup returns those of the cases that belong to a group.
func InGroup(cases []Case, group string) []Case {
	return lists.Filter(cases, func(c Case) bool { return c.Group == group })
}

// storedCase is a Case as packs hold it: the fields of a lone call stand among its own.
type storedCase struct {
	caseFields
	Call
}

type caseFields Case // without its methods

// MarshalJSON writes a storedCase.
func (c Case) MarshalJSON() ([]byte, error) {
	stored := storedCase{caseFields: caseFields(c)}
	if len(c.Calls) == 1 {
		stored.Call, stored.Calls = c.Calls[0], nil
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads a storedCase.
func (c *Case) UnmarshalJSON(data []byte) error {
	var stored storedCase
	err := json.Unmarshal(data, &stored)
	if *c = Case(stored.caseFields); len(c.Calls) == 0 {
		c.Calls = []Call{stored.Call}
	}
	return err
}
