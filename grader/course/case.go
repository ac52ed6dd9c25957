package course

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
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
	// Repeated says that a report has one line for it and its neighbours of the same size.
	Repeated bool   `json:"repeated,omitempty"`
	Calls    []Call `json:"calls,omitempty"`
	// WantFile is where a written answer stands, unless that is in tests.toml.
	WantFile string `json:"-"`

	Steps     int64         `json:"steps"`                // that the reference took
	CPU       time.Duration `json:"cpu_ns"`               // that a reference in the same language took
	StepLimit int64         `json:"step_limit,omitempty"` // in speed groups
}

// A Call is one input and its right answer.
type Call struct {
	Input []byte  `json:"input,omitempty"` // the arguments, as encoded by package value
	Want  *Answer `json:"want,omitempty"`
}

// An Answer is what a call came back with.
type Answer struct {
	Value  []byte `json:"value,omitempty"` // as encoded by package value
	Failed bool   `json:"failed,omitempty"`
}

// Last returns the call that ends the case.
func (c Case) Last() Call { return c.Calls[len(c.Calls)-1] }

// Inputs returns the inputs of all the calls, as a text that tells cases apart.
func (c Case) Inputs() string {
	var inputs strings.Builder
	for _, call := range c.Calls {
		inputs.Write(call.Input)
	}
	return inputs.String()
}

// InGroup returns those of the cases that belong to a group.
func InGroup(cases []Case, group string) []Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return c.Group != group })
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
