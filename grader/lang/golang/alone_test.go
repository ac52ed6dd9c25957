package golang_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"reflect"
	"strings"
	"testing"

	"example.com/etude"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/kind"
)

// sameAloneAndTogether grades each student's files together, and then each file
// as a student of its own. It returns the results of the first.
func sameAloneAndTogether(t *testing.T, course string, files map[string]string) map[string]result {
	apart := map[string]string{}
	for name, text := range files {
		apart[strings.NewReplacer("/", "-", ".", "-").Replace(name)+"/"+path.Base(name)] = text
	}
	together, alone := grade(t, course, files), grade(t, course, apart)
	if len(together) != len(files) || len(alone) != len(files) {
		t.Fatalf("%d files have %d results together and %d alone", len(files), len(together), len(alone))
	}
	for name, want := range alone {
		student, _, _ := strings.Cut(name, "-")
		if got := together[student+"/"+want.ID]; !reflect.DeepEqual(got, want) || got.Verdict == "error" {
			t.Errorf("%s:\nalone    %+v\ntogether %+v", name, want, got)
		}
	}
	return together
}

// Each student has one version of every exercise: the reference, or a known
// attempt. ETUDE_TEST_EVERY_ATTEMPT=1 takes all of them, and not a sample.
func TestKnownSolutionsGetTheSameAloneAndTogether(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	c := gradertest.Must(course.Load(etude.Course, kind.All))(t)
	ids, every := c.IDs, os.Getenv("ETUDE_TEST_EVERY_ATTEMPT") != ""
	random := rand.New(rand.NewPCG(1, 2))
	files := map[string]string{}
	for _, i := range random.Perm(len(ids)) {
		e := gradertest.Must(c.Exercise(ids[i]))(t)
		versions := []course.Files{e.References}
		for _, attempt := range gradertest.Must(e.Attempts())(t) {
			if every || attempt.Verdict != "slow" && len(versions) < 2 {
				versions = append(versions, attempt.Files)
			}
		}
		for n, version := range versions {
			for _, file := range version {
				if every || file.Language == "go" && len(files) < 12 {
					files[fmt.Sprint(file.Language, n, "/", c.FileName(e.ID, file.Language))] = file.Text
				}
			}
		}
	}
	sameAloneAndTogether(t, "builtin", files)
	t.Log(len(files), "solutions")
}

func TestNeighboursChangeNoGrade(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	const double = "\nfunc Double(n int) int { return 2 * n }\n"
	const describe = `package main
import "fmt"
func helper() int { return 1 }
func max(a, b string) string { return a }
func main() { var n int; fmt.Scan(&n); fmt.Printf(max("{Point:{X:%d} R:%d} main.Circle\n", ""), n, helper()) }`
	const mapOrder = `var memo = map[int]int{1: 1}
func %s(n int) (order int) {
	for i := range 40 { memo[i] = i }
	for key := range memo { order = order*41 + key }
	return order
}`
	files := map[string]string{"types/describe.go": reference("describe"), "types/double.go": reference("double")}
	want := map[string]string{"types/describe": "pass", "types/double": "pass"}
	for student, c := range map[string]struct{ text, verdict string }{
		"samenames": {"func helper(n int) int { return max(n, n) }\nfunc main() {}\nfunc Double(n int) int { return 2 * helper(n) }", "pass"},
		"borrows":   {"func Double(n int) int { return 2 * n * helper() }", "build"},
		"badmain":   {"func main(n int) {}" + double, "build"},
		"prints":    {"import \"fmt\"\nvar _, _ = fmt.Print(1)" + double, "pass"},
		"panics":    {"func init() { panic(1) }" + double, "crash"},
		"method":    {"var e error\nvar f = e.Error" + double, "crash"},
		"array":     {"var table [1 << 27]int\nfunc Double(n int) int { table[n] = n; return 2 * table[n] }", "memory"},
		"percent":   {"import \"fmt\"\ntype t int\nfunc Double(n int) int { return n * (len(fmt.Sprintf(\"%T\", t(0))) - 4) }", "pass"},
		"caller":    {"import \"runtime\"\nfunc Double(n int) int { pc, _, _, _ := runtime.Caller(0); return n * (len(runtime.FuncForPC(pc).Name()) - 9) }", "pass"},
		"recovers": {`type t int
func Double(n int) (twice int) {
	defer func() { twice = n * (2 + len(recover().(error).Error()) - len("interface conversion: interface {} is main.t, not int")) }()
	return any(t(0)).(int)
}`, "pass"},
		"order":   {fmt.Sprintf(mapOrder, "Double"), "wrong"},
		"crashes": {"type t int\nfunc Double(n int) int { return any(t(n)).(int) }", "crash"},
	} {
		files[student+"/double.go"], files[student+"/describe.go"] = "package double\n"+c.text, describe+"// "+student
		want[student+"/double"], want[student+"/describe"] = c.verdict, "pass"
	}
	files["order/negate.go"], want["order/negate"] = "package negate\n"+fmt.Sprintf(mapOrder, "Negate"), "wrong"
	wantVerdicts(t, sameAloneAndTogether(t, smallCourseDir(t), files), want)
}

func TestTheTestsOwnNamesChangeNoGrade(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	const span = "\ntype Span struct{ From, To int }\n"
	results := grade(t, smallCourseDir(t), map[string]string{
		"same/gap.go": `package gap
import "errors"
const limit = "none"
var sort, str = errors.New(limit), 1
type pair [2]int
type row string
func check() {}
func TestHidden() {}
func (s Span) size() string { return limit }
func abs(p pair) int { return max(p[0], p[1]) - min(p[0], p[1]) }
func Gap(a, b int) int { return abs(pair{a, b}) }` + span,
		"wrong/gap.go": "package gap\nfunc abs(int) int { return 3 }\nfunc Gap(a, b int) int { return b - a }" + span,
	})
	wantVerdicts(t, results, map[string]string{"same/gap": "pass", "wrong/gap": "wrong"})
}
