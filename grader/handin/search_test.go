package handin_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/kind"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// smallCourse has two exercises with one function, one with a like name, and two programs.
func smallCourse() fstest.MapFS {
	content := fstest.MapFS{"exercises/course.toml": {Data: []byte("format = 1\ntitle = 'T'\nlanguages = ['python']\n")}}
	const call, program = "args = { n = 1 }", "input = 'a'"
	for id, c := range map[string][2]string{
		"linear": {"signature = 'Search(n int) int'", call}, "binary": {"signature = 'Search(n int) int'", call},
		"starch": {"signature = 'Starch(n int) int'", call}, "echo": {"kind = 'program'", program}, "shout": {"kind = 'program'", program},
	} {
		for name, text := range map[string]string{
			"exercises/@/exercise.toml": "title = 'T'\n" + c[0], "exercises/@/README.md": "", "exercises/@/@.py": "pass\n", "reference/@/@.py": "",
			"exercises/@/hidden/tests.toml": "group = [{ name = 'all', points = 1, case = [{ " + c[1] + " }] }]",
		} {
			content[strings.ReplaceAll(name, "@", id)] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return content
}

func TestAFileIsTakenOnlyForTheExerciseThatItIsMeantFor(t *testing.T) {
	c := gradertest.Must(course.Load(smallCourse(), kind.All))(t)
	const search = "def search(n): return 1\n"
	for _, test := range []struct {
		ids   string
		files files
		want  string // for the first exercise
	}{
		{"linear", files{"binary.py": search}, "expected linear.py, and found binary.py"},
		{"linear", files{"hw.py": search}, "hw.py"},
		{"linear binary", files{"hw.py": search}, "expected linear.py, and found hw.py"},
		{"linear binary", files{"my_linear.py": search}, "my_linear.py"},
		{"starch linear", files{"hw.py": search}, "expected starch.py"},
		{"echo", files{"main.py": "1"}, "main.py"},
		{"echo", files{"main.py": "1", "util.py": "2"}, "expected echo.py, and found main.py, util.py"},
		{"echo shout", files{"main.py": "1"}, "expected echo.py, and found main.py"},
		{"echo shout", files{"echo/main.py": "1", "shout/main.py": "2"}, "echo/main.py"},
	} {
		found := handin.FindAnywhere(onDisk(t, test.files), c, gradertest.Must(c.Exercises(strings.Fields(test.ids)...))(t), "")[0]
		got := found.Entry().Path
		if found.Err != nil {
			got = found.Err.Error()
		}
		if got != test.want {
			t.Errorf("%v: got %q", test, got)
		}
	}
}

func TestALoneProgramIsTakenForTheOnlyExerciseInItsLanguage(t *testing.T) {
	content := smallCourse()
	content["exercises/course.toml"].Data = []byte("format = 1\ntitle = 'T'\nlanguages = ['python', 'cpp']\n")
	content["exercises/echo/echo.cpp"] = &fstest.MapFile{}
	c := gradertest.Must(course.Load(content, kind.All))(t)
	exercises := gradertest.Must(c.Exercises("echo", "linear"))(t)
	found := handin.FindAnywhere(onDisk(t, files{"main.cpp": "int main() {}", "linear.py": "x = 1"}), c, exercises, "")[0]
	if found.Err != nil || found.Entry().Path != "main.cpp" {
		t.Errorf("got %s: %v", found.Entry().Path, found.Err)
	}
}

func TestAStubIsGradedInTheCourseItself(t *testing.T) {
	dir := gradertest.Dir(t, smallCourse())
	c := gradertest.Must(course.Open(dir, kind.All))(t)
	submissions := handin.FindInPlace(dir, c, gradertest.Must(c.Exercises("echo"))(t), "")
	gradertest.Need(t, "python3")
	g := gradertest.Grader(t, smallCourse())
	if result := gradertest.Must(g.Grade(t.Context(), submissions...))(t).Exercises[0]; len(result.Cases) == 0 {
		t.Errorf("it was not run: %s", result.Message)
	}
}

func TestLimitsOfAHandin(t *testing.T) {
	many := files{"fibonacci.py": one}
	for i := range handin.MaxFiles {
		many[fmt.Sprint(i)] = ""
	}
	deep := files{strings.Repeat("a/", handin.MaxDepth+1) + "fibonacci.py": one}
	got := found(t, onDisk(t, files{"many.zip": zipped(many), "deep.zip": zipped(deep)}))
	if !strings.Contains(got["many"], "limit of 50,000 files") || !strings.Contains(got["deep"], "limit of 40 folders") {
		t.Errorf("got %q", got)
	}
}

func TestAFileThatCannotBeReadIsNotTheStudentsFault(t *testing.T) {
	dir := onDisk(t, files{"bo.py": two, "kim_1_22_fibonacci.py": one})
	class := gradertest.Must(handin.Open(dir, builtIn))(t)
	if err := os.RemoveAll(dir); err != nil || len(class.Handins) != 2 {
		t.Fatal(err, class.Handins)
	}
	for _, h := range class.Handins {
		solutions, _ := class.Read(h, gradertest.Must(builtIn.Exercises("fibonacci"))(t))
		if refusal, _ := errors.AsType[grader.Ungradable](solutions[0].Err); refusal.Verdict != grader.Error {
			t.Errorf("%s: got %+v", h.ID, refusal)
		}
	}
}
