package class_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

// The hidden input is 7919. The reference, and one solution, take that many steps and a few.
func TestNoCountOfAHiddenCaseReachesAStudent(t *testing.T) {
	gradertest.Long(t)
	const loop = "for _ in range(n): pass\n    return 2 * n"
	o := newOffice(t, map[string]string{"loops/double.py": double(loop), "slow/double.py": double("while n > 100: pass\n    return 2 * n")})
	write(t, o.dir, map[string]string{"reference/double/double.py": double(loop)})
	o.etude(0, gradeAll+" --only double --advice")
	count := regexp.MustCompile(`\b7,?9\d\d\b|needs \d|after [\d,]+ steps|"step_limit":\d+,"reference_steps":\d{3}`)
	if !count.MatchString(read(t, o.dir, "out/results.json")) {
		t.Error("staff's results have no count")
	}
	timed := regexp.MustCompile(`name="large"[^>]* time="[0-9.]*[1-9]|"group":"large"[^}]*"cpu_ms":[1-9]`)
	for _, student := range []string{"loops", "slow"} {
		readable := read(t, o.dir, "out/feedback/"+student+".txt")
		for _, format := range []string{"text", "json", "junit", "github", "gradescope", "classroom50"} {
			command := o.command("-C class/" + student + " check double --search --course ../.. --format " + format)
			command.Env = append(os.Environ(), "GITHUB_OUTPUT=../../github", "GITHUB_STEP_SUMMARY=../../github")
			printed, _ := command.CombinedOutput()
			holds(t, string(printed), "double")
			readable += string(printed)
		}
		readable += read(t, o.dir, "github")
		if leak := count.FindString(readable) + timed.FindString(readable); leak != "" {
			t.Errorf("%s can read %q in:\n%s", student, leak, readable)
		}
	}
}

// makeOutdated rewrites the output folder as the first etude could have left it.
func (o office) makeOutdated(from, to string) {
	for _, name := range append(o.files("out/state/students"), o.files("out/feedback")...) {
		content := regexp.MustCompile(from).ReplaceAllString(read(o, o.dir, name), to)
		write(o, o.dir, map[string]string{name: regexp.MustCompile(`"revision":\d+,|"key":"\w+",`).ReplaceAllString(content, "")})
	}
	write(o, o.dir, map[string]string{"out/state/written": ""})
}

func TestOutdatedCountsAreNotHandedOut(t *testing.T) {
	slow := double("while n > 100: pass\n    return 2 * n")
	o := newOffice(t, map[string]string{"ann/double.py": slow, "bo/double.py": slow})
	o.etude(0, gradeAll)
	o.makeOutdated(`stopped [^"\n]*`, "stopped; the reference needs 7,920")
	holds(t, read(t, o.dir, "out/feedback/bo.txt"), "7,920")
	o.etude(0, "merge out --out merged")
	if err := os.RemoveAll(o.dir + "/class/bo"); err != nil {
		t.Fatal(err)
	}
	o.etude(0, gradeAll)
	for _, name := range append(o.files("out/feedback"), o.files("merged/feedback")...) {
		if feedback := read(t, o.dir, name); strings.Contains(feedback, "7,920") || !strings.Contains(feedback, "6/10") {
			t.Errorf("%s:\n%s", name, feedback)
		}
	}
}

func TestAnOutdatedZeroDoesNotStandThroughAnError(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/half.py": half("return ("), "bo/half.py": half("return 0")})
	o.etude(0, gradeAll+" --only half")
	o.makeOutdated(`SyntaxError`, "No space left on device")
	write(t, o.dir, map[string]string{"class/ann/half.py": half("return n // 2")})
	o.edit("exercises/half/hidden/check.py", "    if abs", "    1 / 0\n    if abs")
	o.etude(2, gradeAll+" --only half")
	o.expect(map[string]string{"ann": "error error", "bo": "0 error"})
}
