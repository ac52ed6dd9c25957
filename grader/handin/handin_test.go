package handin_test

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/kind"
)

type files = map[string]string

const (
	one = "def fibonacci(n):\n    return 1\n"
	two = "def fibonacci(n):\n    return 2\n"
)

var builtIn, _ = course.Load(etude.Course, kind.All)

// zipped takes the content "->" for a link, and "huge" for 2 GiB.
func zipped(content files) string {
	var packed strings.Builder
	writer := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(content)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if content[name] == "->" {
			header.SetMode(fs.ModeSymlink)
		}
		if content[name] == "huge" {
			header.UncompressedSize64 = 2 << 30
			_, _ = writer.CreateRaw(header)
		} else if entry, err := writer.CreateHeader(header); err == nil {
			_, _ = entry.Write([]byte(content[name]))
		}
	}
	_ = writer.Close()
	return packed.String()
}

func onDisk(t testing.TB, content files) string {
	dir := t.TempDir()
	for name, text := range content {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func asZip(t testing.TB, content files) string {
	return filepath.Join(onDisk(t, files{"class.zip": zipped(content)}), "class.zip")
}

// found describes, by student, what is found for fibonacci.
func found(t testing.TB, location string) map[string]string {
	t.Helper()
	class := gradertest.Must(handin.Open(location, builtIn))(t)
	defer class.Close()
	described := map[string]string{}
	for _, h := range class.Handins {
		solutions, refusals := class.Read(h, gradertest.Must(builtIn.Exercises("fibonacci"))(t))
		s := solutions[0]
		refusal, _ := errors.AsType[grader.Ungradable](s.Err)
		what := cmp.Or(string(refusal.Verdict), map[string]string{one: "one", two: "two"}[s.Entry().Text], "other")
		flags := map[bool]string{true: "?"}[s.Doubtful] + map[bool]string{true: " late"}[h.Late]
		described[h.ID] = strings.TrimSpace(fmt.Sprint(what, flags, " ", s.Note, " ", strings.Join(refusals, "; ")))
	}
	return described
}

func expect(t *testing.T, location string, want map[string]string) {
	t.Helper()
	if got := found(t, location); !maps.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

const absent = "expected fibonacci.go or fibonacci.py or Fibonacci.java"

func TestFindingTheSolution(t *testing.T) {
	stub := gradertest.Must(builtIn.Exercise("fibonacci"))(t).Stubs.Prefer("python").Text
	const place = "exercises/fibonacci/fibonacci.py"
	const old = "def fibonacci(k: int) -> int:\n    \"\"\"Old.\"\"\"\n    raise NotImplementedError\n"
	crowd := files{place: stub, "z.py": one}
	for i := range 100 {
		crowd[fmt.Sprint("lib/", i, ".py")] = ""
	}
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"in a crowd":                {crowd, "other? found only the stub " + place + ", and looked into just 100 of the 101 files of other names"},
		"wrapped":                   {files{"hw/final/" + place: one}, "one"},
		"zip in zip":                {files{"a.zip": zipped(files{"b/c.ZIP": zipped(files{place: one})})}, "one"},
		"litter":                    {files{"fibonacci.py": one, "__MACOSX/fibonacci.py": two, "._fibonacci.py": two, ".etude/backup/fibonacci.py": two}, "one"},
		"saved on Windows":          {files{"fibonacci.py": "\ufeff" + strings.ReplaceAll(one, "\n", "\r\n")}, "one"},
		"copies":                    {files{"a/fibonacci.py": one, "a.zip": zipped(files{"fibonacci.py": one})}, "one"},
		"beside the stub":           {files{place: stub, "fibonacci.py": one}, "one"},
		"an older stub":             {files{place: old, "fibonacci.py": one}, "one"},
		"older, by name":            {files{"fibonacci.py": old, "mine.py": one}, "one graded mine.py in place of fibonacci.py"},
		"older, in Go":              {files{"fibonacci.go": "package f\n\n// Old.\nfunc Fibonacci(k int) int {\n\tpanic(\"not implemented\")\n}\n", "fibonacci.py": one}, "one"},
		"stub, commented":           {files{place: "# Kim\n\n" + stub, "fibonacci.py": one}, "one"},
		"begun":                     {files{"fibonacci.py": "def fibonacci(n):\n    if n < 2: return n\n    raise NotImplementedError\n", "mine.py": one}, "other? graded fibonacci.py, and not mine.py"},
		"a final version":           {files{"fibonacci.py": one, "fibonacci_final.py": two}, "one? graded fibonacci.py, and not fibonacci_final.py"},
		"course clone":              {files{place: stub, "reference/fibonacci/fibonacci.py": one}, "other"},
		"two":                       {files{"a/fibonacci.py": one, "b/fibonacci.py": two}, "missing? not graded, as it could be any of a/fibonacci.py, b/fibonacci.py"},
		"two, one better":           {files{place: one, "old/fibonacci.py": two}, "one? graded " + place + ", and not old/fibonacci.py"},
		"two languages":             {files{"fibonacci.go": "package f", "fibonacci.py": two}, "other? graded fibonacci.go, and not fibonacci.py"},
		"uploaded again":            {files{"Fibonacci-2.PY": one}, "one graded Fibonacci-2.PY in place of fibonacci.py"},
		"from Notepad":              {files{"fibonacci (1).py.txt": one}, "one graded fibonacci (1).py.txt in place of fibonacci.py"},
		"by its function":           {files{place: stub, "hw3.py": one, "util.py": "x = 1", "test_hw3.py": two}, "one graded hw3.py in place of fibonacci.py"},
		"unknown":                   {files{"change.py": "", "hw3.py": "x = 1"}, "missing? " + absent + ", and found change.py, hw3.py; none defines fibonacci"},
		"misspelt":                  {files{"hw3.py": "def fibonaci(n): return 1"}, "missing? " + absent + ", and found hw3.py; hw3.py defines fibonaci, not fibonacci"},
		"misspelt, beside the stub": {files{place: stub, "hw3.go": "func fibonacci(n int) int {}"}, "other? found only the stub " + place + "; hw3.go defines fibonacci, not Fibonacci"},
		"in another's file":         {files{place: stub, "change.py": one}, "one graded change.py in place of fibonacci.py"},
		"a helper elsewhere":        {files{place: one, "change.py": two}, "one"},
		"tools' files":              {files{"conftest.py": two, "venv/fibonacci.py": two, "hw3.py": one}, "one graded hw3.py in place of fibonacci.py"},
		"a document":                {files{"fibonacci.pdf": ""}, "missing? " + absent + ", and found fibonacci.pdf"},
		"too large":                 {files{"fibonacci.py": strings.Repeat("#", 1<<20+1)}, "build? fibonacci.py: larger than the limit of 1 MiB"},
		"damaged":                   {files{"a.zip": "PK"}, "missing " + absent + " a.zip was refused: the zip is damaged, or is not a zip"},
		"dots":                      {files{"a.zip": zipped(files{"../x": "", place: one})}, "missing " + absent + " a.zip was refused: the zip holds ../x, which leads out of its folder"},
		"link":                      {files{"a.zip": zipped(files{"x": "->", place: one})}, "missing " + absent + " a.zip was refused: a.zip/x is a link; hand in the file itself"},
		"link in a venv":            {files{"a.zip": zipped(files{".venv/bin/python": "->", place: one})}, "one"},
		"bomb":                      {files{"a.zip": zipped(files{"x": "huge", place: one})}, "missing " + absent + " a.zip was refused: the zip unpacks to more than the limit of 1 GiB"},
	} {
		t.Run(name, func(t *testing.T) {
			class := files{"other/fibonacci.py": two}
			for path, text := range c.files {
				class["kim/"+path] = text
			}
			for _, location := range []string{onDisk(t, class), asZip(t, class)} {
				expect(t, location, map[string]string{"kim": c.want, "other": "two"})
			}
		})
	}
}

func TestOneBadEntryRefusesOnlyItsStudent(t *testing.T) {
	endless := zipped(files{"fibonacci.py": one})
	for range handin.MaxNesting {
		endless = zipped(files{"z.zip": endless})
	}
	got := found(t, asZip(t, files{"a/../../x": "", "b/fibonacci.py": "->", "c/x": "huge", "d.zip": endless, "e/fibonacci.py": one, "../x": "", "/x": ""}))
	for student, want := range map[string]string{"a": "leads out", "b": "is a link", "c": "limit of 1 GiB", "d": "limit of 4 zips", "e": "one"} {
		if !strings.Contains(got[student], want) || len(got) != 5 {
			t.Errorf("%s: want %q in %q", student, want, got)
		}
	}
}

func TestNoLinkIsFollowed(t *testing.T) {
	secret, dir := onDisk(t, files{"fibonacci.py": one}), onDisk(t, files{"file/.keep": "", "folder/.keep": ""})
	if err := cmp.Or(os.Symlink(filepath.Join(secret, "fibonacci.py"), filepath.Join(dir, "file", "fibonacci.py")),
		os.Symlink(secret, filepath.Join(dir, "folder", "work")), os.Symlink(secret, filepath.Join(dir, "whole"))); err != nil {
		t.Skip(err)
	}
	expect(t, dir, map[string]string{
		"file":   "build? fibonacci.py is a link; hand in the file itself",
		"folder": "missing? " + absent + ", and found work (a link)",
		"whole":  "missing? " + absent + ", and found whole (a link)",
	})
}

const gradescopeIndex = `---
submission_1:
  :submitters:
  - :name: Kim Park
    :sid: '020417'
    :email: kpark@example.edu
  - :name: "Lee: \"Bo\""
    :sid: 20418
  :created_at: 2026-03-02 09:15:44.120000000 Z
  :results:
    output: |-
      submission_3:
        :submitters:
        - :email: forged@example.edu
    tests:
    - output: 'two lines

'
  :history:
  - :submitters:
    - :email: earlier@example.edu
submission_2:
  :score: 0.0
  :submitters: []
`

func TestDownloads(t *testing.T) {
	for name, c := range map[string]struct{ files, want files }{
		"canvas": {files{
			"parkkim_LATE_5120_883301_fibonacci-1.py": one, "parkkim_LATE_5120_883302_change.py": "", "parkkim_5121_883303_fibonacci.py": two,
			"núñezana_late_77_9_hw_1_2_3.zip": zipped(files{"fibonacci.py": one}), "leebo_78_link.html": "", "LATE_anon_Xy3Zq_5_fibonacci.py": one,
		}, files{
			"parkkim_5120": "one late graded fibonacci-1.py in place of fibonacci.py", "parkkim_5121": "two", "núñezana_77": "one late",
			"leebo_78": "missing? " + absent + ", and found link.html", "anon_Xy3Zq": "one late",
		}},
		"canvas groups": {
			files{"team_1_5120_883301_fibonacci.py": one, "team_2_LATE_5121_883302_fibonacci.py": two, "team_3_5122_link.html": ""},
			files{"team_1_5120": "one", "team_2_5121": "two late", "team_3_5122": "missing? " + absent + ", and found link.html"},
		},
		"canvas, only numbered groups": {
			files{"team_1_5120_883301_fibonacci.py": one, "team_2_5121_883302_fibonacci.py": two},
			files{"team_1_5120": "one", "team_2_5121": "two"},
		},
		"canvas, numbers on both sides": {
			files{"kim_77_883301_20260302_a.zip": zipped(files{"fibonacci.py": one}), "class_2026_78_883302_fibonacci.py": two, "bo_79_883303_fibonacci.py": one},
			files{"kim_77": "one", "class_2026_78": "two", "bo_79": "one"},
		},
		"canvas, late and numbered":   {files{"kim_LATE_7_80_901_a.zip": zipped(files{"fibonacci.py": one})}, files{"kim_7": "one late"}},
		"canvas, only numbered files": {files{"kim_5120_883301_20260302_a.zip": zipped(files{"fibonacci.py": one})}, files{"kim_5120": "one"}},
		"not canvas": {
			files{"kim_2026_03_hw.zip": zipped(files{"fibonacci.py": one}), "bo_2026_03_hw.zip": zipped(files{"fibonacci.py": two})},
			files{"kim_2026_03_hw": "one", "bo_2026_03_hw": "two"},
		},
		"moodle": {files{
			"Kim Park_4412_assignsubmission_file/src/fibonacci.py": one, "Kim Park_4412_assignsubmission_onlinetext/onlinetext.html": "",
			"Kim Park_4413_assignsubmission_file_/fibonacci.py": two, "Bo Lee_7_assignsubmission_file_fibonacci.py": one,
			". Sari_8_assignsubmission_file/fibonacci.py": one, "Default group_assignsubmission_file_hw.zip": zipped(files{"fibonacci.py": two}),
		}, files{"Kim Park_4412": "one", "Kim Park_4413": "two", "Bo Lee_7": "one", ". Sari_8": "one", "Default group": "two"}},
		"gradescope": {
			files{"export/submission_metadata.yml": gradescopeIndex, "export/submission_1/fibonacci.py": one, "export/submission_2/fibonacci.py": two},
			files{"kpark@example.edu": "one", "20418": "one", "submission_2": "two"},
		},
		"wrapped":        {files{"hw3/all/kim/fibonacci.py": one, "hw3/all/bo.zip": zipped(files{"fibonacci.py": two})}, files{"kim": "one", "bo": "two"}},
		"a class of one": {files{"kim/src/fibonacci.py": one, "kim/docs/notes.txt": ""}, files{"kim": "one"}},
		"a file each":    {files{"kim.py": one, "bo.py": two}, files{"kim": "one graded kim.py in place of fibonacci.py", "bo": "two graded bo.py in place of fibonacci.py"}},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, onDisk(t, c.files), c.want)
			expect(t, asZip(t, c.files), c.want)
		})
	}
}

func TestWhatIsNoClass(t *testing.T) {
	for want, location := range map[string]string{
		"one student's work": onDisk(t, files{"exercises/fibonacci/fibonacci.py": one}),
		"holds no hand-in":   onDisk(t, files{"notes.txt": ""}),
		"zip is damaged":     filepath.Join(onDisk(t, files{"a.zip": "PK"}), "a.zip"),
		"yml: yaml: line":    onDisk(t, files{"submission_metadata.yml": "a:\n  :submitters: [\n"}),
	} {
		if _, err := handin.Open(location, builtIn); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnyWrappingIsUndone(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		content := files{"fibonacci.py": one}
		for _, layer := range rapid.SliceOfN(rapid.StringMatching(`[A-Zé][a-z _(1]{0,6}(\.zip)?`), 0, handin.MaxNesting).Draw(r, "layers") {
			wrapped := files{layer: zipped(content)}
			if !strings.HasSuffix(layer, ".zip") {
				wrapped = files{".DS_Store": ""}
				for path, text := range content {
					wrapped[layer+"/"+path] = text
				}
			}
			content = wrapped
		}
		class := files{"other/.keep": ""}
		for path, text := range content {
			class["kim/"+path] = text
		}
		if got := found(t, asZip(t, class))["kim"]; got != "one" {
			r.Fatal(got)
		}
	})
}

func TestFindingInPlace(t *testing.T) {
	exercises := gradertest.Must(builtIn.Exercises("fibonacci"))(t)
	const place = "exercises/fibonacci/fibonacci"
	find := func(dir string) grader.Submission { return handin.FindInPlace(dir, builtIn, exercises, "")[0] }
	dir := onDisk(t, files{place + ".go": "// Kim\n" + exercises[0].Stubs.Prefer("go").Text, place + ".py": one, "fibonacci.py": two})
	if found := find(dir); found.Entry().Text != one || found.Remark != "" {
		t.Errorf("got %+v", found)
	}
	for _, content := range []files{{"fibonacci.py": one}, {"exercises": ""}, {place + ".py/a.py": one}} {
		if err := find(onDisk(t, content)).Err; err != (grader.Ungradable{Verdict: grader.Missing, Reason: "there is no " + place + ".go or fibonacci.py or Fibonacci.java"}) {
			t.Errorf("%v: %v", content, err)
		}
	}
	path, elsewhere := filepath.Join(dir, "exercises", "fibonacci"), filepath.Join(dir, "reference")
	if err := cmp.Or(os.Rename(path, elsewhere), os.Symlink(elsewhere, path)); err != nil {
		t.Skip(err)
	}
	if found := find(dir); found.Err == nil || found.Entry().Text != "" {
		t.Errorf("it followed a link: %+v", found)
	}
}

func TestAChangeInAStringIsWork(t *testing.T) {
	for _, c := range []struct {
		language, stub, text string
		same                 bool
	}{
		{"python", "x = 1\n", "# Kim\n\nx = 1  # one \n\n", true},
		{"python", "x = '#a'", "x = '#b'", false},
		{"python", "x = '''a\n\nb'''", "x = '''a\nb'''", false},
		{"python", "if a:\n  b\n  c", "if a:\n  b\nc", false},
		{"python", "x = 1", "x = 1\n'''", false},
		{"go", "func f() int { return 1 }", "/* Kim */\nfunc f() int {\n\treturn 1 // one\n}\n", true},
		{"go", `const x = "a  //b"`, `const x = "a //b"`, false},
		{"go", `const x = "a;}"`, `const x = "a}"`, false},
		{"go", "var x = 1", "var x = 1 /*", false},
	} {
		e := &course.Exercise{Course: builtIn, Stubs: course.Files{{Language: c.language, Text: c.stub}}}
		if s := grader.NewSubmission(e, c.language, "", c.text); s.IsStub() != c.same || s.IsUntouched() {
			t.Errorf("%+v: a stub %t, untouched %t", c, s.IsStub(), s.IsUntouched())
		}
	}
}
