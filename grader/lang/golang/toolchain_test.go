package golang_test

import (
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

const genericMethod = `package double

type box struct{ n int }

func (b box) apply[T any](f func(int) T) T { return f(b.n) }

func Double(n int) int { return box{n}.apply(func(n int) int { return 2 * n }) }
`

func firstOnPath(dir string) string {
	return "PATH=" + dir + string(filepath.ListSeparator) + os.Getenv("PATH")
}

// ETUDE_TEST_GOS lists go commands to try beside the usual one, as PATH lists folders.
func TestEveryGoGrades(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	commands := append(filepath.SplitList(os.Getenv("ETUDE_TEST_GOS")), gradertest.Must(exec.LookPath("go"))(t))
	for _, command := range commands {
		ask := exec.Command(command, "env", "GOVERSION")
		ask.Env = append(os.Environ(), "GOTOOLCHAIN=local", "GOROOT=")
		ask.Dir = t.TempDir()
		release := strings.Fields(string(gradertest.Must(ask.Output())(t)))[0]
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			course, path := smallCourseDir(t), firstOnPath(filepath.Dir(command))
			results := grade(t, course, map[string]string{
				"right/double.go": reference("double"), "right/describe.go": reference("describe"), "right/gap.go": reference("gap"),
				"generic/double.go": genericMethod,
				"typo/double.go":    "package double\nfunc Double(n int) int { return 2 * }",
				"crash/double.go":   "package double\nfunc Double(n int) int { return []int{}[n] }",
			}, path)
			generic := map[bool]string{true: "build", false: "pass"}[version.Compare(release, "go1.27") < 0]
			wantVerdicts(t, results, map[string]string{
				"right/double": "pass", "right/describe": "pass", "right/gap": "pass", "generic/double": generic, "typo/double": "build", "crash/double": "crash",
			})
			if err := os.WriteFile(filepath.Join(course, "exercises/double/double.go"), []byte(reference("double")), 0o644); err != nil {
				t.Fatal(err)
			}
			if shown, err := runEtude(t, []string{path}, "-C", course, "show", "double", "--in-place", "--example", "1"); err != nil || !strings.Contains(shown, "Double(1)") {
				t.Errorf("no trace: %v\n%s", err, shown)
			}
		})
	}
}

// A limit of the machine must give the right grade or an error that names it.
func TestALimitOnFilesIsNotTheStudents(t *testing.T) {
	gradertest.Long(t)
	if runtime.GOOS != "linux" {
		t.Skip("it needs ulimit")
	}
	t.Parallel()
	course := smallCourseDir(t)
	check := func(limit, text string) string {
		if err := os.WriteFile(filepath.Join(course, "exercises/double/double.go"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		output, _ := exec.Command("bash", "-c", `ulimit -f $1 && exec "$0" -C "$2" check double --in-place --format json`, gradertest.Binary(t), limit, course).CombinedOutput()
		return strings.Join(strings.Fields(string(output)), "")
	}
	if output := check("unlimited", reference("double")); !strings.Contains(output, `"verdict":"pass"`) {
		t.Fatal(output)
	}
	for _, limit := range []string{"2", "500"} { // too little for the compiler, and for the linker
		if output := check(limit, reference("double")+"// changed"); !strings.Contains(output, `"verdict":"error"`) || !strings.Contains(output, "ulimit-f") {
			t.Errorf("with ulimit -f %s: %s", limit, output)
		}
	}
}
