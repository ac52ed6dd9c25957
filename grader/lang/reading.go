package lang

import "regexp"

// Reading is what can be told of a source without building it. Any part may be unset.
// The functions take sources that do not compile, too.
type Reading struct {
	// Code returns a source without its comments and layout. Two sources with the
	// same code must behave alike.
	Code func(source string) string
	// Unwritten is how a stub marks what is not implemented.
	Unwritten string
	// IsOutline reports whether a source has only what any stub has: imports, the
	// heads of functions, and the mark for what is not implemented.
	IsOutline func(source string) bool
	// FunctionHead matches where a top-level function or class is declared. Its group is the name.
	FunctionHead func() *regexp.Regexp
	// CellCode returns the code in a notebook's cell, line for line. It is nil for a
	// language that has no notebooks.
	CellCode func(cell string) string
	// Syntax lets hand-ins be found that are the same but for names, comments and layout.
	Syntax Syntax
	// ToolFiles names the files and folders of the language's tools, which hold no solution.
	ToolFiles []string
}

// Functions returns the names of a source's top-level functions.
func (r Reading) Functions(source string) (names []string) {
	if r.FunctionHead == nil {
		return nil
	}
	for _, head := range r.FunctionHead().FindAllStringSubmatch(source, -1) {
		names = append(names, head[1])
	}
	return names
}
