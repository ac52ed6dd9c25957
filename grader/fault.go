package grader

import (
	"errors"
	"fmt"

	"example.com/etude/grader/course"
)

// A CourseFault is something wrong with a course that shows only when its code runs.
type CourseFault struct {
	Message string // fit for students
	Private string // for the author: it may hold a hidden input

	onCase bool // the code builds, and went wrong on one case
}

func (f *CourseFault) Error() string {
	return f.Message + "; this is a fault of the course, and `etude verify` tells its author more"
}

func faultOn(file course.File, caseName, what, private string) error {
	return &CourseFault{Message: fmt.Sprintf("%s %s on %q", file.Path, what, caseName), Private: shownText(private), onCase: true}
}

// IsCourseFault reports whether an error is a CourseFault.
func IsCourseFault(err error) bool {
	_, ok := errors.AsType[*CourseFault](err)
	return ok
}

// Explain returns an error's text for the course's author, with what students
// may not see.
func Explain(err error) string {
	if fault, ok := errors.AsType[*CourseFault](err); ok {
		return fmt.Sprintf("%s: %s", fault.Message, fault.Private)
	}
	return err.Error()
}
