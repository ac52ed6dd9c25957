package course_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/kind"
)

const (
	spec  = "exercises/add-up/exercise.toml"
	tests = "exercises/add-up/hidden/tests.toml"
	sound = `-- exercises/course.toml --
format = 1
title = "Sums"
languages = ["python"]
order = ["add-up"]
-- exercises/add-up/exercise.toml --
title = "Add up"
signature = "AddUp(numbers []int) (int, error)"
compare = "exact"

[limits]
time = "1s"
memory = "64MiB"

[[example]]
args = { numbers = [1, 2] }
want = 3
-- exercises/add-up/README.md --
Add them up.
-- exercises/add-up/add_up.py --
pass
-- exercises/add-up/hidden/tests.toml --
[[group]]
name = "all"
points = 5

[[group.case]]
args = { numbers = [] }
error = true
-- reference/add-up/add_up.py --
add_up = sum
-- reference/add-up/attempts.toml --
`
)

func load(files fstest.MapFS) (*course.Exercise, error) {
	c, err := course.Load(files, kind.All)
	if err != nil {
		return nil, err
	}
	e, err := c.Exercise("add-up")
	if err == nil {
		_, err = e.Attempts()
	}
	return e, err
}

func TestSlipsGetFilePlaceAndRemedy(t *testing.T) {
	for _, slip := range [][3]string{
		{"signature =", "signatur =", spec + `:2: unknown key "signatur"; did you mean "signature"?`},
		{"time =", "tiem =", spec + `:6: unknown key "limits.tiem"; did you mean "time"?`},
		{"[[example]]", "[[examples]]", spec + `:9: unknown key "examples"; did you mean "example"?`},
		{"want = 3", "want = 3\nhints = []", spec + ":12: hints stands under [example]; move it above the first table"},
		{"points = 5", "point = 5", tests + `:3: unknown key "group.point"; did you mean "points"?`},
		{"points = 5", "points = 2.555", tests + ":3: points: needs a number with at most two decimals"},
		{"points = 5", "", tests + `: group 1 ("all"): points: needs a number`},
		{"points = 5", "points = 5\nsizes = [3]", "sizes: needs hidden/generate.go"},
		{"points = 5", "points = 5\nmin_steps = 3", "add speed = true"},
		{"[[group]]", "[group]", "[[double brackets]]"},
		{"[1, 2]", `[1, "2"]`, spec + `: example 1: args.numbers[1]: found the string "2" instead of an integer`},
		{"numbers = []", "number = []", tests + `: group 1 ("all"): case 1: args: unknown name "number"; did you mean "numbers"?`},
		{"args = { numbers = [] }", "", "numbers is missing; add numbers = [1]"},
		{"args = { numbers = [] }", "args = [[]]", "args"},
		{"want = 3", "want = true", "example 1: want: found a bool instead of an integer"},
		{`"1s"`, "1", spec + `:6: "1" is not a time`},
		{`"64MiB"`, `"1,5 GiB"`, spec + `:7: "1,5 GiB" is not a size`},
		{`"exact"`, `"unorderd"`, `compare: unknown value "unorderd"; did you mean "unordered"?`},
		{`"exact"`, `"unordered"`, "needs a function with one result that is a slice"},
		{`"exact"`, `"checker"`, "needs exercises/add-up/hidden/check.go or hidden/check.py"},
		{`"Add up"`, `“Add up”`, spec + ":1: "},
		{`["python"]`, `["pyhton"]`, `course.toml: languages: unknown value "pyhton"; did you mean "python"?`},
		{`["add-up"]`, `["addup"]`, `course.toml: order: unknown value "addup"; did you mean "add-up"?`},
		{"format = 1", "format = 2", "install a newer etude"},
		{"reference/add-up/add_up.py", "reference/add-up/add-up.py", "reference/add-up/add_up.py: the python reference is missing"},
		{"add-up/README.md", "add-up/statement.md", "README.md: the statement is missing"},
		{"hidden/tests.toml", "tests.toml", tests + ": the file is missing"},
		{"attempts.toml --\n", "attempts.toml --\n[[attempt]]\nname = 'x'\nverdict = 'wrong'\n", "write reference/add-up/x/add_up.py"},
		{"[1, 2]", strings.Repeat("[", 100_000), "deeper than the limit"},
	} {
		_, err := load(gradertest.Files(strings.Replace(sound, slip[0], slip[1], 1)))
		if !strings.Contains(fmt.Sprint(err), slip[2]) {
			t.Errorf("%.40s:\n got %.300v\nwant %s", slip[1], err, slip[2])
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := gradertest.Must(load(gradertest.Files(sound)))(t)
	for name, save := range map[string]func(string) string{
		"CRLF and BOM": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"capitals":     strings.NewReplacer("title", "Title", `"exact"`, `"Exact"`, `"python"`, `"Python"`, "numbers =", "Numbers =", "1s", "1 S").Replace,
		"UTF-16": func(s string) string {
			saved := []byte{0xff, 0xfe}
			for _, unit := range utf16.Encode([]rune(s)) {
				saved = append(saved, byte(unit), byte(unit>>8))
			}
			return string(saved)
		},
	} {
		files := gradertest.Files(sound + "-- exercises/.DS_Store --\n-- exercises/__pycache__/x --\n")
		for _, file := range files {
			file.Data = []byte(save(string(file.Data)))
		}
		if e, err := load(files); err != nil || e.Digest != clean.Digest {
			t.Errorf("%s: the exercise differs: %v", name, err)
		}
	}
}

func TestDigestFollowsWhatCanChangeAGrade(t *testing.T) {
	clean := gradertest.Must(load(gradertest.Files(sound)))(t)
	for _, edit := range []struct {
		old, new string
		matters  bool
	}{
		{"Add them up.", "Sum them.", false},
		{`compare = "exact"`, `hints = ["Loop."]`, false},
		{"points = 5", "points = 6", true},
		{"numbers = []", "numbers = [0]", true},
		{"want = 3", "want = 4", true},
		{"= sum", "= max", true},
		{`"1s"`, `"3s"`, true},
	} {
		e := gradertest.Must(load(gradertest.Files(strings.Replace(sound, edit.old, edit.new, 1))))(t)
		if (e.Digest != clean.Digest) != edit.matters {
			t.Errorf("%s: the digest should change: %t", edit.new, edit.matters)
		}
	}
}

func FuzzCourseFiles(f *testing.F) {
	files := gradertest.Files(sound)
	f.Add(files[spec].Data, files[tests].Data)
	f.Fuzz(func(t *testing.T, specText, testsText []byte) {
		files := gradertest.Files(sound)
		files[spec].Data, files[tests].Data = specText, testsText
		if _, err := load(files); err != nil && !strings.Contains(err.Error(), "add-up/") {
			t.Fatalf("the error names no file: %v", err)
		}
	})
}
