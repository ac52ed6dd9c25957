package course

import (
	"errors"
	"fmt"
)

// A Fault is something wrong with a course that shows only when its code runs.
type Fault struct {
	Message string // fit for students
	Private string // for the author: it may hold a hidden input
}

func (f *Fault) Error() string {
	return f.Message + "; this is a fault of the course, and `etude verify` tells its author more"
}

// IsFault reports whether an error is a Fault.
func IsFault(err error) bool {
	_, ok := errors.AsType[*Fault](err)
	return ok
}

// Explain returns an error's text for the course's author, with what students
// may not see.
func Explain(err error) string {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fmt.Sprintf("%s: %s", fault.Message, fault.Private)
	}
	return err.Error()
}
