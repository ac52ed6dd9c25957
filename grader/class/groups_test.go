package class_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestACommentReachesAGroup(t *testing.T) {
	o := newOffice(t, map[string]string{
		"ann/double.py": double("return 2 * n - 1"), "bo/double.py": double("return n + (n - 1)"), "cy/double.py": double("return 2 * n + 1"),
	})
	o.etude(0, "grade class --shard 1/2 --out a")
	o.etude(0, "grade class --shard 2/2 --out b")
	o.etude(0, "merge a b --out out")
	found := regexp.MustCompile(`"key":"(\w+)","verdict":"wrong","title":"The answer is 1 too low on every input".*?"students":\[0,1\]`).FindStringSubmatch(read(t, o.dir, "out/report.html"))
	if found == nil {
		t.Fatal("the page lacks the group")
	}
	write(t, o.dir, map[string]string{"out/adjustments.csv": "student,add,comment\nGroup " + found[1] + ",,Count again.\ngroup 0123456789,,Lost.\n"})
	o.etude(2, "term out --out term", "has changed")
	for _, command := range []string{"adjust --out out", gradeAll} {
		o.etude(0, command, "nobody is in", "group 0123456789: Lost.")
		for student, member := range map[string]bool{"ann": true, "bo": true, "cy": false} {
			feedback := read(t, o.dir, "out/feedback/"+student+".txt")
			if strings.Contains(feedback, "double: Count again.") != member || strings.Contains(feedback, "every input") {
				t.Errorf("%s:\n%s", student, feedback)
			}
		}
	}
	o.etude(0, "term out --out term")
	o.edit("out/adjustments.csv", ",,Count", ",2,Count")
	o.etude(2, gradeAll, "line 2: a group takes only a comment")
}

func TestGroupsAgainstAPack(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/double.py": double("return 2 * n - 1"), "bo/double.py": double("return n + (n - 1)")})
	o.edit("exercises/half/exercise.toml", `compare = "checker"`, "compare = \"checker\"\n[[example]]\nargs = { n = 4 }")
	pack := filepath.Join(t.TempDir(), "pack")
	o.etude(0, "pack "+pack)
	o.etude(0, gradeAll+" --course "+pack)
	if page := read(t, o.dir, "out/report.html"); !regexp.MustCompile(`1 too low on every input".*?"students":\[0,1\]`).MatchString(page) {
		t.Error("the page lacks the group")
	}
}

// Results that were stored without their mistakes do not say what a hidden crash was.
func TestGroupsOfOlderResults(t *testing.T) {
	o := newOffice(t, map[string]string{
		"ann/double.py": double("return 2 * n % 1000"), "bo/double.py": double("return 2 * n % 100"),
		"cy/double.py": double("return 2 * n if n < 99 else 1 // 0"), "di/double.py": double("return 2 * n if n < 99 else m"),
	})
	o.etude(0, gradeAll+" --only double")
	o.makeOutdated(`"mistakes":`, `"unknown":`)
	o.etude(0, "merge out --out merged")
	groups := regexp.MustCompile(`"title":"[^"]*","students":[^\]]*\]`).FindAllString(read(t, o.dir, "merged/report.html"), -1)
	if want := `"title":"Fails large: a prime","students":[0,1]`; len(groups) != 1 || groups[0] != want {
		t.Errorf("got %v, want %s", groups, want)
	}
}

func TestAlikeHandinsAreLongAndRare(t *testing.T) {
	variant := func(n int) string { return strings.Replace(longDouble, "carry > 0", fmt.Sprint("carry > ", -n), 1) }
	class := map[string]string{
		"team/double.py": variant(1), "twin1/double.py": variant(2), "twin2/double.py": "# Mine\n" + variant(2),
		"short1/double.py": double("return 2 * n"), "short2/double.py": double("return 2 * n"),
		"submission_metadata.yml": "team:\n  :submitters:\n  - :email: a@example.edu\n  - :email: b@example.edu\n",
	}
	for n := range 4 {
		class[fmt.Sprint("usual", n, "/double.py")] = longDouble
	}
	o := newOffice(t, class)
	o.etude(0, gradeAll+" --only double")
	holds(t, read(t, o.dir, "out/report.html"), `"alike":[{"students":[4,5],"identical":false}]`)
}

func TestSourcesAreLaidOutForOtherTools(t *testing.T) {
	o := newOffice(t, map[string]string{"Ann Lee/src/Double (1).py": double("return n + n"), "bo/half.py": half("return n // 2"), "cy/notes.txt": "none"})
	o.etude(0, gradeAll+" --sources files")
	holds(t, read(t, o.dir, "files/double/python/students/Ann~Lee/double.py"), "return n + n")
	holds(t, read(t, o.dir, "files/half/python/base/half.py"), "NotImplementedError")
	if got := o.files("files/half/python/students"); !slices.Equal(got, []string{"files/half/python/students/bo/half.py"}) {
		t.Errorf("got %v, want only bo", got)
	}
	o.etude(2, gradeAll+" --sources files", "files is not empty")
}
