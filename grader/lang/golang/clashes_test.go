package golang_test

import (
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestADotImportLeavesTheSolutionItsNames(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	const solution = "package shout\nfunc Shout(s string) string { return s + \"!\" }\n"
	g := gradertest.Grader(t, gradertest.Files(`
-- exercises/course.toml --
format = 1
title = "Dots"
languages = ["go"]
-- exercises/shout/exercise.toml --
title = "Shout"
kind = "tests"
-- exercises/shout/README.md --
-- exercises/shout/shout.go --
package shout
-- exercises/shout/hidden/inside_test.go --
package shout
import (. "strings"; "testing")
func TestInside(t *testing.T) { var b Builder; if b.WriteString(Shout("a")); !Contains(b.String(), "!") { t.Fail() } }
-- exercises/shout/hidden/outside_test.go --
package shout_test
import (. "shout"; . "strings"; . "testing")
func TestOutside(t *T) { if Count := 1; Index(Shout("a"), "!") != Count { t.Fail() } }
-- reference/shout/shout.go --
`+solution))
	if r := gradertest.Grade(t, g, "shout", "go", solution+"func Contains() {}\ntype Builder int\n"); r.Verdict != grader.Pass {
		t.Errorf("got %s: %s", r.Verdict, r.Message)
	}
}
