package class_test

import (
	"cmp"
	_ "embed"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

//go:embed testdata/course.txtar
var smallCourse string

func double(body string) string { return "def double(n):\n    " + body + "\n" }

func half(body string) string { return "def half(n):\n    " + body + "\n" }

// An office is a teacher's folder: the small course, with the class in ./class.
type office struct {
	*testing.T
	dir string
}

func newOffice(t *testing.T, class map[string]string) office {
	t.Parallel()
	gradertest.NeedLanguage(t, "python")
	o := office{t, gradertest.Dir(t, gradertest.Files(smallCourse))}
	write(t, filepath.Join(o.dir, "class"), class)
	return o
}

func (o office) command(line string) *exec.Cmd {
	command := exec.Command(gradertest.Binary(o), strings.Fields(line)...)
	command.Dir = o.dir
	return command
}

// etude runs a command, which must exit with the status and print each text.
func (o office) etude(status int, line string, wanted ...string) string {
	o.Helper()
	command := o.command(line)
	output, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status {
		o.Fatalf("etude %s: exit status %d, want %d\n%s", line, got, status, output)
	}
	holds(o, string(output), wanted...)
	return string(output)
}

// edit replaces a text in one of the office's files.
func (o office) edit(name, from, to string) {
	o.Helper()
	content := read(o, o.dir, name)
	holds(o, content, from)
	write(o, o.dir, map[string]string{name: strings.Replace(content, from, to, 1)})
}

// grades returns the cells of grades.csv by student and heading.
func grades(t testing.TB, dir string) map[string]map[string]string {
	t.Helper()
	rows := gradertest.Must(csv.NewReader(strings.NewReader(read(t, dir, "out/grades.csv"))).ReadAll())(t)
	cells := map[string]map[string]string{}
	for _, row := range rows[1:] {
		cells[row[0]] = map[string]string{}
		for i, heading := range rows[0] {
			cells[row[0]][heading] = row[i]
		}
	}
	return cells
}

// expect checks "TOTAL STATUS" for every student.
func (o office) expect(want map[string]string) {
	o.Helper()
	got := grades(o, o.dir)
	for student, row := range got {
		if row["total"]+" "+row["status"] != want[student] {
			o.Errorf("%q: got %v, want %q", student, row, want[student])
		}
	}
	if len(got) != len(want) {
		o.Errorf("%d rows, want %d", len(got), len(want))
	}
}

func holds(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t testing.TB, dir, name string) string {
	t.Helper()
	return string(gradertest.Must(os.ReadFile(filepath.Join(dir, name)))(t))
}
