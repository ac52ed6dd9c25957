package value

import (
	"fmt"
	"strings"
)

// Code is how a language writes calls that can be pasted into a program, where that
// differs from how its Style prints them. Each field is optional.
type Code struct {
	Literal func(v any, t *Type) string
	// Construct returns a statement that keeps a new object in a variable.
	Construct func(variable, call string, mayFail bool) string
	Comment   string // what starts one
}

// Source writes a call in full, as source code.
func (s Style) Source(signature *Signature, args []any) string {
	var parts []string
	for i, arg := range Given(args, signature.Params) {
		if t := signature.Params[i].Type; s.Code.Literal != nil {
			parts = append(parts, s.Code.Literal(arg, t))
		} else {
			parts = append(parts, s.Format(arg, t, MaxBytes))
		}
	}
	call := fmt.Sprintf("%s(%s)", s.Function(signature), strings.Join(parts, ", "))
	switch {
	case s.Code.Construct == nil:
	case signature.Role == Constructor:
		return s.Code.Construct(objectName, call, signature.Fails)
	case signature.Role == Method:
		return objectName + "." + call
	}
	return call
}

// objectName is no keyword or built-in, as a class's name in lower case may be.
const objectName = "obj"
