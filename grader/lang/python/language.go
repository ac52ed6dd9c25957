// Package python runs Python solutions. Its harness compiles the source itself,
// so faults of the build show when a process loads it.
package python

import (
	_ "embed"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

//go:embed setup.sh
var bundleSetup string

// Language is Python.
var Language = &lang.Language{
	Name: "python", Title: "Python", Extension: ".py",
	Style:          style,
	Full:           true,
	NewBuilder:     newBuilder,
	StepsPerSecond: 4_000_000,
	PythonTypes:    true,
	Testing:        lang.Testing{IsTestFile: isTestFile, Helpers: testHelpers, Packages: testPackages},
	Phrases: lang.Phrases{
		NoResult: "it returned None; an answer needs `return`, and is lost if it is only computed or printed",
		NoResultFrom: map[string]string{
			".sort(":    "a list's sort works in place and gives None, while sorted gives a new list",
			".reverse(": "a list's reverse works in place and gives None",
			".append(":  "a list's append works in place and gives None",
			".extend(":  "a list's extend works in place and gives None",
			"print(":    "print shows a value and gives None",
		},
		Adds:           `(\w+)(?:\.(?:append|appendleft|extend|insert|put)\(| \+= \[)|heappush\((\w+)`,
		UnboundedCache: "With `@lru_cache(maxsize=None)` it keeps them all.",
		KeptState:      "a global memo or a default argument like memo={}",
	},
	Bundling: lang.Bundling{Setup: bundleSetup, PackageSetup: packageSetup},
	Reading:  reading, Authoring: authoring, Rules: rules,
	Editing: lang.Editing{Programs: usualCommands, Ignored: []string{"__pycache__/", ".ipynb_checkpoints/"}, Debug: debug},
}

var style = value.Style{
	True: "True", False: "False", Nothing: "None", Open: "(", Is: "=", Close: ")", Fail: "raise ValueError", Name: Name, CallsClass: true,
	Code: value.Code{Construct: func(variable, call string, _ bool) string { return variable + " = " + call }, Comment: "#"},
}
