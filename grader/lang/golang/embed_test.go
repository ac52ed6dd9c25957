package golang_test

import (
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestTestsEmbedTheirDataAndAGivenFileKeepsItsConstraint(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	const solution = "package shout\nfunc Shout(s string) string { return s + mark }\n"
	g := gradertest.Grader(t, gradertest.Files(`
-- exercises/course.toml --
format = 1
title = "Data"
languages = ["go"]
-- exercises/shout/exercise.toml --
title = "Shout"
kind = "tests"
given = ["mark.go", "tool.go"]
-- exercises/shout/README.md --
-- exercises/shout/shout.go --
package shout
-- exercises/shout/mark.go --
package shout
const mark = "!"
-- exercises/shout/tool.go --
//go:build ignore

package main
const mark = "?"
-- exercises/shout/testdata/two words.txt --
hi there
-- exercises/shout/testdata/more/_draft.txt --
-- exercises/shout/testdata/more/b.txt --
-- exercises/shout/shout_test.go --
package shout
import ("embed"; "io/fs"; "testing")
//go:embed "testdata/two words.txt"
var words string
//go:embed testdata
var some embed.FS
//go:embed all:testdata/m*
var all embed.FS
func TestShout(t *testing.T) { if got := Shout(words); got != "hi there\n!" { t.Error(got) } }
func TestFolders(t *testing.T) {
	few, _ := fs.Glob(some, "testdata/more/*")
	many, _ := fs.Glob(all, "testdata/more/*")
	if len(few) != 1 || len(many) != 2 { t.Error(few, many) }
}
-- reference/shout/shout.go --
`+solution))
	for source, want := range map[string]grader.Verdict{
		solution: grader.Pass, solution + "func init() {}": grader.Pass, "package shout\nfunc Shout(string) string { return mark }": grader.Wrong,
	} {
		if r := gradertest.Grade(t, g, "shout", "go", source); r.Verdict != want {
			t.Errorf("got %s, want %s: %s\n%s", r.Verdict, want, r.Message, source)
		}
	}
}
