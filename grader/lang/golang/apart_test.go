package golang_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

const sumCourse = `
-- exercises/course.toml --
format = 1
title = "Sums"
languages = ["go"]
-- exercises/sum/exercise.toml --
title = "Sum"
kind = "tests"
-- exercises/sum/README.md --
-- exercises/sum/sum.go --
package sum
-- exercises/sum/sum_test.go --
package sum
import ("fmt"; "reflect"; "runtime"; "testing")
var early, _ = Sum(1, 2)
func TestBuild(t *testing.T) { fmt.Print(runtime.FuncForPC(reflect.ValueOf(half).Pointer()).Name()) }
func TestEarly(t *testing.T) { if early != 3 { t.Errorf("got %v", early) } }
func TestError(t *testing.T) {
	_, err := Sum()
	if _, private := err.(interface{ empty() }); private || fmt.Sprintf("%T", err) != "sum.none" { t.Errorf("got %T", err) }
}
func TestHalf(t *testing.T) { if got := half(min(8, 9)); got != 4 { t.Errorf("got %v", got) } }
-- exercises/sum/outside_test.go --
package sum_test
import ("fmt"; "sum")
func ExampleSum() {
	fmt.Println(sum.Sum(4, 5))
	// Output: 9 <nil>
}
-- reference/sum/sum.go --
` + sumSolution

const sumSolution = `package sum
import "unicode/utf16"
type none struct{}
func (none) Error() string { return "no numbers" }
var two = len(utf16.Encode([]rune("ab")))
func half(n int) int { return n / two }
func Sum(numbers ...int) (total int, err error) {
	if len(numbers) == 0 { return 0, none{} }
	for _, n := range numbers { total += half(n * two) }
	return total, nil
}
`

// An init function makes the usual build of any solution, against which to hold the other.
func TestTestsThatAreCompiledApartGiveTheSameGrade(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.Grader(t, gradertest.Files(sumCourse))
	for name, c := range map[string]struct {
		old, new string
		want     grader.Verdict
		apart    bool
	}{
		"right":            {"", "", grader.Pass, true},
		"other parameters": {"(n int) int { return n /", "(m int) int { return m /", grader.Pass, true},
		"other types":      {"func half(n int) int { return n / two }", "func half(n int) int { return n / two }\nfunc min(a, b int64) int { return int(b + b) }", grader.Wrong, true},
		"wrong":            {"total +=", "total -=", grader.Wrong, true},
		"crash":            {"return n / two", "return n / two / (n/8 - 1) * -1", grader.Crash, true},
		"a generic":        {"func half(n int) int { return n / two }", "func half[N int | int8](n N) N { return n / N(two) }", grader.Build, false},
		"a variable":       {"func half(n int)", "var half = func(n int)", grader.Pass, false},
		"a private method": {"type none", "func (none) empty() {}\ntype none", grader.Wrong, false},
		"a later value":    {"var two = len(utf16.Encode([]rune(\"ab\")))", "var two = 1\nfunc init() { two = len(utf16.Encode([]rune(\"ab\"))) }", grader.Pass, false},
		"a lacking name":   {"func Sum", "func Total", grader.Build, false},
		"its own error":    {"return total, nil", "return total", grader.Build, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := strings.Replace(sumSolution, c.old, c.new, 1)
			var accounts [2]string
			for i, added := range []string{"", "func init() {}\n"} {
				r := gradertest.Grade(t, g, "sum", "go", source+added)
				accounts[i] = fmt.Sprintln(r.Verdict, r.Score, r.Message, r.Faults)
				apart := false
				for _, test := range r.Cases {
					accounts[i] += fmt.Sprintln(test.Name, test.Verdict, test.Message)
					apart = apart || test.Name == "TestBuild" && test.Detail != nil && test.Detail.Printed == "solution.half"
				}
				if r.Verdict != c.want || apart != (c.apart && added == "") {
					t.Errorf("with %q, apart is %t:\n%s", added, apart, accounts[i])
				}
			}
			if accounts[0] != accounts[1] {
				t.Errorf("apart:\n%s\ntogether:\n%s", accounts[0], accounts[1])
			}
		})
	}
}
