package class_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

const gradeAll = "grade class --out out"

func TestEveryoneGetsARowWithTheReason(t *testing.T) {
	o := newOffice(t, map[string]string{
		"right/hw/double.py": double("return n + n"), "right/hw/half.py": half("return n // 2"),
		"copy/double.py":    double("return n + n"),
		"hangs/double.py":   double("while True: pass"),
		"leaks/double.py":   double("print(n); assert n < 100, n; return 2 * n"),
		"empty/.gitkeep":    "",
		"stub/half.py":      "def half(n: int) -> int:\n    raise NotImplementedError\n",
		"damaged.zip":       "PK\x03\x04 and no more",
		"twice/a/double.py": double("return 2 * n"), "twice/b/double.py": double("return 3 * n"),
		"renamed/final.py": double("return n * 2"),
		"unknown/work.py":  "print(4)\n",
		"roster.xlsx":      "",
	})
	o.etude(0, gradeAll, "Graded 10 students on 2 exercises", "To review (3)", "Nothing handed in (2)", "roster.xlsx")
	o.expect(map[string]string{
		"right": "15 graded", "copy": "10 graded", "hangs": "0 graded", "leaks": "6 graded", "empty": "0 missing", "stub": "0 missing",
		"damaged": "0 review", "twice": "0 review", "renamed": "10 graded", "unknown": "0 review",
	})
	holds(t, read(t, o.dir, "out/grades.csv"), "student,double,half,total,")
	rows := grades(t, o.dir)
	for student, reason := range map[string]string{
		"hangs": "double: slow", "empty": "nothing was handed in", "damaged": "damaged.zip was refused: the zip is damaged",
		"twice": "a/double.py, b/double.py", "renamed": "graded final.py in place of double.py", "unknown": "expected double.py, and found work.py",
	} {
		holds(t, rows[student]["failures"]+rows[student]["notes"], reason)
	}
	holds(t, read(t, o.dir, "out/feedback/renamed.txt"), "graded final.py in place of double.py", "10/15")
	holds(t, read(t, o.dir, "out/feedback/damaged.txt"), "the zip is damaged")
	if feedback := read(t, o.dir, "out/feedback/leaks.txt"); strings.Contains(feedback, "7919") || !strings.Contains(feedback, "a prime: it crashed") {
		t.Errorf("a hidden case must show its name and verdict alone:\n%s", feedback)
	}
	var results struct {
		Format   int
		Students []struct {
			Student   string
			Score     int
			Exercises []grader.Result
		}
	}
	if err := json.Unmarshal([]byte(read(t, o.dir, "out/results.json")), &results); err != nil || results.Format != 1 || len(results.Students) != 10 {
		t.Fatalf("results.json: %v, %+v", err, results)
	}
	for _, s := range results.Students {
		if fmt.Sprint(s.Score) != rows[s.Student]["total"] || s.Student == "right" && s.Exercises[0].File != "hw/double.py" {
			t.Errorf("results.json has %+v", s)
		}
	}
}

func TestNamesAndOutputStayText(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems refuse these names")
	}
	o := newOffice(t, map[string]string{
		"=1+1/double.py": double(`print("\x1b[2J\x00\n::error::x"); return 0`), "Ren\xe9e/x.txt": "", "Kim/x.txt": "", "kim/x.txt": "",
		"::error::a ##[error]b\nc/x.txt": "",
	})
	output := o.etude(0, gradeAll)
	if strings.Contains(output, "##[") || strings.Contains(strings.ReplaceAll(output, " ", ""), "\n::") {
		t.Errorf("a CI runner would obey:\n%s", output)
	}
	o.expect(map[string]string{"'=1+1": "0 graded", `Ren\xe9e`: "0 review", "Kim": "0 review", "kim": "0 review", `::error::a ##[error]b\nc`: "0 review"})
	names := map[string]bool{}
	for _, entry := range gradertest.Must(os.ReadDir(filepath.Join(o.dir, "out", "feedback")))(t) {
		names[strings.ToLower(entry.Name())] = true
		if content := read(t, o.dir, "out/feedback/"+entry.Name()); strings.ContainsAny(content, "\x1b\x00") || strings.ContainsAny(entry.Name(), `:\`+"\n") {
			t.Errorf("%q: %q", entry.Name(), content)
		}
	}
	if len(names) != 5 {
		t.Errorf("feedback files collide: %v", names)
	}
}

func TestRegradeRunsWhatChangedAndListsWhoMoved(t *testing.T) {
	o := newOffice(t, map[string]string{
		"ann/double.py": double("return 2 * n"), "ann/half.py": half("return n // 2"),
		"bo/double.py": double("return 2 * n % 1000"), "bo/half.py": half("return 0"),
	})
	o.etude(0, gradeAll, "ran 4 solutions")
	if err := os.Rename(filepath.Join(o.dir, "class/ann/half.py"), filepath.Join(o.dir, "class/ann/half-1.py")); err != nil {
		t.Fatal(err)
	}
	o.etude(0, gradeAll, "ran 0 solutions", "No score changed")
	holds(t, read(t, o.dir, "out/results.json"), `"file":"half-1.py"`)

	o.edit("exercises/double/hidden/tests.toml", "7919", "97")
	o.etude(0, gradeAll, "ran 2 solutions", "Scores that changed (1)", "bo: double 6 → 10")
	holds(t, read(t, o.dir, "out/changes.csv"), "bo,double,6,10\n")
	holds(t, read(t, o.dir, "out/feedback/bo.txt"), "10/15")
	holds(t, read(t, o.dir, "out/results.json"), `"scores":[10,0]`)

	o.edit("class/bo/half.py", "0", "(n + 1) // 2")
	write(t, o.dir, map[string]string{"class/cy/half.py": half("return n >> 1")})
	o.etude(0, gradeAll+" --only half", "ran 2 solutions", "bo: half 0 → 5", "New since the last run (1)")
	o.expect(map[string]string{"ann": "5 graded", "bo": "5 graded", "cy": "5 graded"})
	o.etude(0, gradeAll, "ran 0 solutions")
	o.etude(0, gradeAll+" --only half --again", "ran 3 solutions")
	o.etude(0, gradeAll+" --only double --seed 5", "ran 2 solutions")
}

func TestIdenticalFilesAreGradedOnce(t *testing.T) {
	class := map[string]string{}
	for n := range 6 {
		class[fmt.Sprint(n, "/double.py")] = double("return 2 * n")
	}
	command := newOffice(t, class).command(gradeAll)
	command.Env = append(os.Environ(), "GOMAXPROCS=1") // two workers could each meet the text first
	holds(t, string(gradertest.Must(command.Output())(t)), "ran 1 solution.", "lowest 10")
}

func TestACrashingCheckerIsNeverAZero(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/half.py": half("return n // 2"), "bo/half.py": half("return (n + 1) // 2")})
	write(t, o.dir, map[string]string{"sheet.csv": "Student,ID,Section,HW (1)\nAnn,1,A,\nBo,2,A,3\nCy,3,A,\n"})
	o.etude(0, gradeAll)
	o.edit("exercises/half/hidden/check.py", "    if abs", "    1 / (got - 4)\n    if abs")
	write(t, o.dir, map[string]string{"class/cy/half.py": half("return 4")})
	for _, ran := range []string{"ran 3 solutions", "ran 2 solutions"} { // an error is never kept
		o.etude(2, gradeAll+" --gradebook sheet.csv --column HW", "Not graded", "the earlier score of 5 stands", "check.py", ran)
		o.expect(map[string]string{"ann": "5 graded", "bo": "5 error", "cy": "error error"})
	}
	holds(t, read(t, o.dir, "out/gradebook.csv"), "Ann,1,A,5\nBo,2,A,3\nCy,3,A,\n")
	if feedback := read(t, o.dir, "out/feedback/cy.txt"); strings.Contains(feedback, "0/15") || !strings.Contains(feedback, "not graded") {
		t.Errorf("an error must not look like a zero:\n%s", feedback)
	}
	o.edit("exercises/half/hidden/check.py", "    1 / (got - 4)\n", "")
	o.etude(0, gradeAll, "cy: half error → 5", "gradebook.csv held other grades and was removed")
}

// crowd returns students whose code differs, and takes a while if told to.
func crowd(size int, pause string) map[string]string {
	class := map[string]string{}
	for n := range size {
		class[fmt.Sprintf("s%02d/double.py", n)] = double(fmt.Sprintf("return 2 * n %% %d", 1+n*n*n*n*10)) + "import time\ntime.sleep(" + pause + ")\n"
	}
	return class
}

func TestAKilledRunGoesOn(t *testing.T) {
	o := newOffice(t, crowd(12, "0.1"))
	command := o.command(gradeAll)
	command.Env = append(os.Environ(), "GOMAXPROCS=1", "TMPDIR="+filepath.Dir(os.Getenv("ETUDE_CACHE")))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if done, _ := filepath.Glob(filepath.Join(o.dir, "out", "feedback", "*")); len(done) >= 3 {
			break
		}
	}
	_ = command.Process.Kill()
	_ = command.Wait()
	if _, err := os.Stat(filepath.Join(o.dir, "out", "grades.csv")); err == nil {
		t.Fatal("a run that was killed midway left grades.csv")
	}
	o.etude(2, "merge out --out merged", "unfinished")
	done := len(gradertest.Must(filepath.Glob(filepath.Join(o.dir, "out", "state", "students", "*.json")))(t))
	o.etude(0, gradeAll, fmt.Sprint("ran ", 12-done, " solution"))
	o.etude(0, "grade class --out whole")
	if resumed, whole := read(t, o.dir, "out/grades.csv"), read(t, o.dir, "whole/grades.csv"); resumed != whole {
		t.Errorf("resumed:\n%s\nin one run:\n%s", resumed, whole)
	}
}

func TestMergedShardsEqualOneRun(t *testing.T) {
	o := newOffice(t, crowd(8, "0"))
	o.etude(0, gradeAll)
	for k := 1; k <= 3; k++ {
		o.etude(0, fmt.Sprintf("grade class --shard %d/3 --out part%[1]d", k))
	}
	o.etude(0, "merge part3 part1 part2 --out merged", "Merged 3 shards with 8 students")
	for _, name := range []string{"grades.csv", "report.html", "feedback/s01.txt"} {
		if read(t, o.dir, "merged/"+name) != read(t, o.dir, "out/"+name) {
			t.Errorf("%s differs from that of one run", name)
		}
	}
	o.etude(0, "grade class --out merged", "ran 0 solutions")

	o.etude(2, "merge part1 part3 --out no", "missing: shard 2/3")
	o.etude(2, "merge part1 part1 part2 part3 --out no", "shard 1/3 is there twice")
	o.etude(2, "merge part1 part2 part3 out --out no", "shard 1/1 in out does not match", "another number of shards")
	o.etude(2, "merge part1 part2 class --out no", "class is not an output folder", "missing: shard 3/3")
	o.etude(2, "merge part1 part2 part3 --out part1", "part1 holds shard 1/3")
	o.etude(2, "grade class --shard 2/3 --out part1", "part1 holds shard 1/3, and this is shard 2/3")
	const mergeAll, last = "merge part1 part2 part3 --out no", "grade class --shard 3/3 --out part3"
	o.etude(0, last+" --seed 9")
	o.etude(2, mergeAll, "shard 3/3 in part3 does not match shard 1/3 in part1: its seed is 9, not 0")
	o.etude(0, last+" --only half")
	o.etude(2, mergeAll, "its exercises are half, not double, half")
	o.edit("class/s00/double.py", "2 * n", "3 * n")
	o.etude(0, last)
	o.etude(2, mergeAll, "other solutions")
	o.edit("exercises/half/hidden/tests.toml", "n = 7", "n = 9")
	o.etude(0, last)
	o.etude(2, mergeAll, "another version of half")
	write(t, o.dir, map[string]string{"class/zed/notes.txt": ""})
	o.etude(0, last)
	o.etude(2, mergeAll, "other students")
}

func TestAShardMayBeEmpty(t *testing.T) {
	o := newOffice(t, crowd(1, "0"))
	o.etude(0, "grade class --shard 1/2 --out a")
	o.etude(0, "grade class --shard 2/2 --out b", "Graded 0 students")
	o.etude(0, "merge a b --out out")
	o.expect(map[string]string{"s00": "0 graded"})
}

func TestAdviceIsAddedWithoutGradingAgain(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/double.py": double("return n ** 2")})
	o.etude(0, gradeAll, "--advice")
	for _, flags := range []string{" --advice", ""} {
		o.etude(0, gradeAll+flags, "ran 0 solutions")
		holds(t, read(t, o.dir, "out/feedback/ann.txt"), "Doubling is not squaring.")
	}
	holds(t, read(t, o.dir, "out/report.html"), `"advice":"Doubling is not squaring."`)
}

func TestStoredResults(t *testing.T) {
	o := newOffice(t, crowd(2, "0"))
	o.etude(0, gradeAll)
	before := read(t, o.dir, "out/grades.csv")
	records := gradertest.Must(filepath.Glob(filepath.Join(o.dir, "out", "state", "students", "*")))(t)
	write(t, "", map[string]string{records[0]: `{"format":1,"student":"s`, filepath.Join(o.dir, "out", "state", "run.json"): "{"})
	if o.etude(0, gradeAll); read(t, o.dir, "out/grades.csv") != before {
		t.Error("damage to the stored results changed a grade")
	}
	o.edit("out/state/run.json", `"s00.txt"`, `"../../s00.txt"`)
	o.etude(2, "merge out --out merged", "damaged at s00")
	o.edit("out/state/shard.json", `"format":1`, `"format":2`)
	o.etude(2, gradeAll, "newer etude")
}

func TestProgramsAreGradedAndTestsLeftOut(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/main.py": "print(input())\n"})
	files := map[string]string{}
	for id, kind := range map[string]string{"echo": "program", "stack": "tests"} {
		files["exercises/"+id+"/exercise.toml"] = "title = 'A title'\nkind = '" + kind + "'\n"
		files["exercises/"+id+"/README.md"], files["exercises/"+id+"/"+id+".py"] = "Write it.", "raise NotImplementedError\n"
	}
	files["reference/echo/echo.py"], files["reference/stack/stack.py"] = "print(input().strip())\n", "EMPTY = []\n"
	files["exercises/echo/hidden/tests.toml"] = "[[group]]\nname = 'all'\npoints = 3\n[[group.case]]\nname = 'word'\ninput = 'hello'\n"
	files["exercises/stack/hidden/tests.toml"] = "[[group]]\nname = 'all'\npoints = 4\ntests = ['test_empty']\n"
	files["exercises/stack/hidden/test_stack.py"] = "import unittest\nfrom stack import EMPTY\nclass T(unittest.TestCase):\n  def test_empty(self): self.assertFalse(EMPTY)\n"
	write(t, o.dir, files)
	write(t, o.dir, map[string]string{"sheet.csv": "Student,ID,Section,HW (1)\nPoints Possible,,,22\nAnn,1,A,\n"})
	const fill = " --gradebook sheet.csv --column HW --points scaled"
	o.etude(2, gradeAll+" --only echo,stack", "stack would be left out", "--allow-tests")
	o.etude(2, gradeAll+" --only echo,stack"+fill, "stack would be left out")
	o.etude(2, "-C class/ann check echo stack --search --course ../..", "stack would be left out")
	o.etude(2, "bundle a.zip --gradescope --only echo,stack", "stack would be left out")
	o.edit("exercises/course.toml", `"half"]`, `"half", "echo", "stack"]`)
	o.etude(2, gradeAll+fill, "part of an assignment")
	o.etude(1, "-C class/ann check --search --course ../..", "Left out: stack")
	o.etude(0, gradeAll, "Left out: stack")
	o.etude(2, "merge out --out merged"+fill, "part of an assignment")
	o.etude(0, gradeAll+" --only echo")
	holds(t, read(t, o.dir, "out/grades.csv"), "student,echo,total,max,", "ann,3,3,3,graded")
	o.etude(2, gradeAll+" --only stack", "--allow-tests")
	write(t, o.dir, map[string]string{"class/ann/stack.py": "EMPTY = ()\n"})
	o.etude(0, gradeAll+" --only stack --allow-tests", "now out of 4 points, and were out of 3")
	o.expect(map[string]string{"ann": "4 graded"})
}
