package golang_test

import (
	_ "embed"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

//go:embed testdata/course.txtar
var smallCourse string

func reference(id string) string {
	return string(gradertest.Files(smallCourse)["reference/"+id+"/"+id+".go"].Data)
}

// A result is what must not differ between two gradings of a solution.
type result struct {
	ID, Verdict, Message string
	Score                float64
	Cases                []struct {
		Name, Verdict string
		Steps         int64
	}
}

func runEtude(t *testing.T, env []string, args ...string) (string, error) {
	command := exec.CommandContext(t.Context(), gradertest.Binary(t), args...)
	command.Env = append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	return string(output), err
}

// grade grades a class, whose files are given as STUDENT/NAME, and returns the
// results as STUDENT/ID. It leaves out those of missing files.
func grade(t *testing.T, course string, files map[string]string, env ...string) map[string]result {
	t.Helper()
	class, out := fstest.MapFS{}, t.TempDir()
	for name, text := range files {
		class[name] = &fstest.MapFile{Data: []byte(text)}
	}
	output, _ := runEtude(t, env, "grade", gradertest.Dir(t, class), "--course", course, "--out", out, "--allow-tests", "--allow-unconfined")
	var stored struct {
		Students []struct {
			Student   string
			Exercises []result
		}
	}
	if content, _ := os.ReadFile(filepath.Join(out, "results.json")); json.Unmarshal(content, &stored) != nil {
		t.Fatalf("no results:\n%s", output)
	}
	results := map[string]result{}
	for _, s := range stored.Students {
		for _, r := range s.Exercises {
			if r.Verdict != "missing" {
				results[s.Student+"/"+r.ID] = r
			}
		}
	}
	return results
}

func smallCourseDir(t *testing.T) string { return gradertest.Dir(t, gradertest.Files(smallCourse)) }

func wantVerdicts(t *testing.T, results map[string]result, want map[string]string) {
	t.Helper()
	for name, verdict := range want {
		if r := results[name]; r.Verdict != verdict {
			t.Errorf("%s: want %s, got %+v", name, verdict, r)
		}
	}
}
