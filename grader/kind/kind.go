// Package kind lists the kinds of exercise. Each package below it describes one.
package kind

import (
	"example.com/etude/grader/course"
	"example.com/etude/grader/kind/calls"
	"example.com/etude/grader/kind/program"
	"example.com/etude/grader/kind/tests"
)

// All are the kinds, the default first.
var All = []*course.Kind{calls.Kind, program.Kind, tests.Kind}
