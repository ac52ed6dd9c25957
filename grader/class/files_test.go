package class_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader/gradertest"
)

func (o office) append(name, line string) {
	write(o, o.dir, map[string]string{name: read(o, o.dir, name) + line})
}

// files lists those below a folder of the office.
func (o office) files(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(o.dir), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func TestEditedOutputsAreBackedUpAndNamed(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/double.py": double("return 2 * n"), "bo/double.py": double("return 0")})
	write(t, o.dir, map[string]string{"sheet.csv": "Student,ID,Section,HW (1)\nAnn,1,A,\nBo,2,A,\n"})
	o.etude(0, gradeAll+" --gradebook sheet.csv --column HW")
	o.edit("class/bo/double.py", "0", "n + n")
	o.etude(0, gradeAll+" --gradebook sheet.csv --column HW", "bo: double 0 → 10")
	if backups := o.files("out/backups"); len(backups) > 0 {
		t.Errorf("nobody edited %v", backups)
	}
	edited := []string{"changes.csv", "feedback/ann.txt", "gradebook.csv", "grades.csv", "report.html", "results.json"}
	for _, name := range edited {
		o.append("out/"+name, "See me.\n")
	}
	o.edit("class/bo/double.py", "n + n", "0")
	printed := o.etude(0, gradeAll, "backed up (6)")
	for _, name := range edited {
		holds(t, printed, filepath.Join("out", "backups", "1", name))
		holds(t, read(t, o.dir, "out/backups/1/"+name), "See me.")
	}
	o.append("out/grades.csv", "Again.\n")
	o.etude(0, "merge out --out out", "backed up (1)")
	holds(t, read(t, o.dir, "out/backups/2/grades.csv"), "Again.")
	holds(t, read(t, o.dir, "out/backups/1/grades.csv"), "See me.")
	if printed := o.etude(0, gradeAll); strings.Contains(printed, "backed up") || strings.Contains(read(t, o.dir, "out/feedback/ann.txt"), "See me.") {
		t.Errorf("all is as etude wrote it:\n%s", printed)
	}
}

func TestAFolderHasOneWriterAndAKillLeavesNothing(t *testing.T) {
	o := newOffice(t, crowd(200, "0.1"))
	o.etude(0, "grade class --only half --out other")
	o.etude(0, gradeAll+" --only half")
	o.append("out/feedback/s00.txt", "See me.\n")
	first := o.command(gradeAll)
	first.Env = append(os.Environ(), "GOMAXPROCS=1", "TMPDIR="+filepath.Dir(os.Getenv("ETUDE_CACHE")))
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = first.Process.Kill() }()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(read(t, o.dir, "out/feedback/s01.txt"), " double ") && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	o.etude(2, gradeAll, "another etude is writing to out")
	o.etude(2, "merge other --out out", "another etude is writing to out")
	_ = first.Process.Kill()
	_ = first.Wait()
	o.etude(0, gradeAll+" --only half", filepath.Join("out", "backups", "1", "feedback", "s00.txt"))
	if got, want := o.files("out/state"), o.files("other/state"); len(got) != len(want) {
		t.Errorf("after a kill there is %v", slices.DeleteFunc(got, func(name string) bool { return strings.HasSuffix(name, ".json") }))
	}
}

func TestOneFileForTwoExercisesAndAMisspeltFunction(t *testing.T) {
	both := double("return 2 * n") + half("return n // 2")
	o := newOffice(t, map[string]string{"ann/double.py": both, "bo/hw3.py": both, "cy/typo.py": "def duoble(n):\n    return 2 * n\n"})
	o.etude(0, gradeAll, "typo.py defines duoble, not double")
	o.expect(map[string]string{"ann": "15 graded", "bo": "15 graded", "cy": "0 review"})
	holds(t, read(t, o.dir, "out/feedback/ann.txt"), "graded double.py in place of half.py")
	holds(t, read(t, o.dir, "out/feedback/cy.txt"), "typo.py defines duoble, not double", "none defines half")
	o.etude(0, "-C class/ann check --search --course ../..", "15/15")
}

// copyExercise adds double to the course again, under another id.
func (o office) copyExercise(id string) {
	for _, name := range slices.Concat(o.files("exercises/double"), []string{"reference/double/double.py"}) {
		write(o, o.dir, map[string]string{strings.ReplaceAll(name, "double", id): read(o, o.dir, name)})
	}
}

func TestAnExerciseNamedLikeAColumn(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/total.py": double("return 2 * n"), "ann/half.py": half("return n // 2")})
	o.copyExercise("total")
	o.etude(0, gradeAll+" --only total,half,double")
	o.expect(map[string]string{"ann": "15 graded"}) // and none for double, though total.py has its function
	holds(t, read(t, o.dir, "out/grades.csv"), "student,total (exercise),half,double,total,")
}

func TestDownloadsReachTheGradebook(t *testing.T) {
	right := double("return 2 * n")
	o := newOffice(t, map[string]string{
		"canvas/team_1_5120_883301_double.py":                           right,
		"teams/Team A_7_assignsubmission_file/double.py":                right,
		"members/Team A-Kim Park_4412_assignsubmission_file_/double.py": right,
	})
	write(t, o.dir, map[string]string{
		"canvas.csv": "Student,ID,Section,HW (1)\nPoints Possible,,,2\nOne,1,A,\nKim,5120,A,\n",
		"moodle.csv": "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in4412,Kim Park,,Team A,,10\n" +
			"Teilnehmer/in4413,Bo Lee,,Team A,,10\nTeilnehmer/in7,Al Roy,,Team B,,10\n",
	})
	for _, download := range []string{"teams", "members"} {
		o.etude(0, "grade class/"+download+" --only double --gradebook moodle.csv --column Bewertung --out "+download)
		holds(t, read(t, o.dir, download+"/gradebook.csv"), "Kim Park,,Team A,10,", "Bo Lee,,Team A,10,", "Al Roy,,Team B,,")
	}
	o.edit("exercises/double/hidden/tests.toml", "points = 6", "points = 995")
	o.edit("exercises/half/hidden/tests.toml", "points = 5", "points = 1")
	o.etude(0, "grade class/canvas --out out --gradebook canvas.csv --column HW --points scaled")
	holds(t, read(t, o.dir, "out/gradebook.csv"), "One,1,A,\nKim,5120,A,1.99\n")
}

func TestNamesInBig5AndShiftJIS(t *testing.T) {
	o := newOffice(t, nil)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, student := range []string{"\xb3\x5c\xa4\x41", "\xb3\x5c\xa4\x42", "\xb3\x5c\xa5\x5c", "\x8e\x52\x94\x5c"} {
		entry := gradertest.Must(archive.CreateHeader(&zip.FileHeader{Name: student + "/double.py", NonUTF8: true}))(t)
		gradertest.Must(entry.Write([]byte(double("return 2 * n"))))(t)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	write(t, o.dir, map[string]string{"class.zip": packed.String()})
	o.etude(0, "grade class.zip --out out --only double", "Graded 4 students", "lowest 10")
}

func TestFeedbackGivesNoCommandsToCI(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/double.py": double(`print("a\n::error::forged\n##[error]b"); return 0`)})
	o.etude(0, gradeAll)
	if feedback := read(t, o.dir, "out/feedback/ann.txt"); regexp.MustCompile(`(?m)^\s*::|##\[`).MatchString(feedback) || !strings.Contains(feedback, "forged") {
		t.Errorf("a CI runner would obey:\n%s", feedback)
	}
}

func TestOutputReplacesOnlyAReport(t *testing.T) {
	o := newOffice(t, map[string]string{"ann/double.py": double("return 2 * n")})
	const check = "-C class/ann check double --search --course ../.. --output "
	for name, content := range map[string]string{"pt.rs": "fn main() {}\n", "notes.txt": "A week's work.\n", "data.json": `{"score": 1}`, "pom.xml": "<project/>"} {
		write(t, o.dir, map[string]string{"class/ann/" + name: content})
		if o.etude(2, check+name, "not an earlier report"); read(t, o.dir, "class/ann/"+name) != content {
			t.Errorf("%s was changed", name)
		}
	}
	for _, format := range []string{"json", "junit", "gradescope", "classroom50", "github", "text", "text"} {
		o.etude(0, check+"../../reports/r --format "+format)
	}
	if reports := o.files("reports"); len(reports) != 1 {
		t.Errorf("nobody edited %v", reports)
	}
	o.append("reports/r", "See me.\n")
	o.etude(0, check+"../../reports/r", "is kept as ../../reports/r.1.bak")
	holds(t, read(t, o.dir, "reports/r.1.bak"), "See me.")
}
