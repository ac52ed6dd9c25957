package lang

import "example.com/etude/grader/value"

// A Debugging asks for a student's own code to be run in the language's debugger,
// outside the sandbox.
type Debugging struct {
	Source    Source
	Toolchain Toolchain
	// Calls are made in order. A program has one, whose argument is its standard input.
	Calls []Call
}

// A Call is a function and its arguments.
type Call struct {
	Function *value.Signature
	Args     []any
}

// A Debugger is a run that stops at the start of the last call, and takes its orders from standard input.
type Debugger struct {
	Files   map[string]string // for an empty folder
	Command []string          // to be run in that folder
	Guide   string            // to its commands
}
