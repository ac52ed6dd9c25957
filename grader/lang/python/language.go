package python

import (
	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// Language is Python.
var Language = &lang.Language{
	Name: "python", Title: "Python", Extension: ".py",
	Style:          style,
	Full:           true,
	NewBuilder:     newBuilder,
	StepsPerSecond: 4_000_000,
	PythonTypes:    true,
	IsTestFile:     isTestFile,
	TestHelpers:    testHelpers,
	TestPackages:   testPackages,
	Unwritten:      "raise NotImplementedError",
	NoResult:       "it returned None, as a function does that ends without `return`",
	KeptState:      "a global memo or a default argument like memo={}",
	Reading:        reading, Editing: editing, Authoring: authoring, Rules: rules,
}

var style = value.Style{
	True: "True", False: "False", Nothing: "None", Open: "(", Is: "=", Close: ")", Fail: "raise ValueError", Name: Name, CallsClass: true,
	Code: value.Code{Construct: func(variable, call string, _ bool) string { return variable + " = " + call }, Comment: "#"},
}
