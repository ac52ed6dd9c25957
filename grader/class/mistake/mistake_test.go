package mistake_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// grade grades the class of an archive, in which class/NAME/STYLE is a student. It returns
// the mistakes of each name, and the pattern in class/NAME/title.
func grade(t *testing.T, archive string, flags ...string) (mistakes map[string][]grader.Mistake, titles map[string]string) {
	t.Parallel()
	gradertest.NeedLanguage(t, "python")
	files, titles := fstest.MapFS{}, map[string]string{}
	for path, file := range gradertest.Files(string(gradertest.Must(os.ReadFile(filepath.Join("testdata", archive)))(t))) {
		switch parts := strings.Split(path, "/"); {
		case parts[0] != "class":
			files[path] = file
		case parts[2] == "title":
			titles[parts[1]] = strings.TrimSpace(string(file.Data))
		default:
			files["class/"+parts[1]+"_"+strings.Join(parts[2:], "/")] = file
		}
	}
	command := exec.Command(gradertest.Binary(t), append([]string{"grade", "class", "--out", "out"}, flags...)...)
	command.Dir = gradertest.Dir(t, files)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var results struct {
		Students []struct {
			Student   string
			Exercises []grader.Result
		}
	}
	if err := json.Unmarshal(gradertest.Must(fs.ReadFile(os.DirFS(command.Dir), "out/results.json"))(t), &results); err != nil {
		t.Fatal(err)
	}
	mistakes = map[string][]grader.Mistake{}
	for _, s := range results.Students {
		name, _, _ := strings.Cut(s.Student, "_")
		before := len(mistakes[name])
		for _, result := range s.Exercises {
			mistakes[name] = append(mistakes[name], result.Mistakes...)
		}
		if found := mistakes[name][before:]; len(found) != 1 {
			t.Errorf("%s has %d mistakes, want 1: %v", s.Student, len(found), found)
		}
	}
	return mistakes, titles
}

// misses returns the names that are not one group of their own, with a title that fits.
func misses(t *testing.T, mistakes map[string][]grader.Mistake, titles map[string]string) map[string]bool {
	missed, owners := map[string]bool{}, map[string]string{}
	for name, title := range titles {
		for _, m := range mistakes[name] {
			if owner, ok := owners[m.Key]; ok && owner != name {
				t.Errorf("%s and %s are one group: %s", owner, name, m.Title)
			}
			if owners[m.Key] = name; m.Key != mistakes[name][0].Key || !regexp.MustCompile(title).MatchString(m.Title) {
				missed[name] = true
				t.Logf("%s: %s %q, and the first is %s %q; want %s", name, m.Key, m.Title, mistakes[name][0].Key, mistakes[name][0].Title, title)
			}
		}
	}
	return missed
}

// No two of the planted mistakes may share a group, and so no two exceptions do.
func TestPlantedMistakes(t *testing.T) {
	gradertest.Long(t)
	mistakes, titles := grade(t, "planted.txtar")
	found := len(titles) - len(misses(t, mistakes, titles))
	if t.Logf("%d of %d are one group each", found, len(titles)); len(titles) != 15 || found < 12 {
		t.Fail()
	}
}

func TestOtherSortsOfExercise(t *testing.T) {
	if mistakes, titles := grade(t, "sorts.txtar", "--allow-tests"); len(misses(t, mistakes, titles)) > 0 {
		t.Fail()
	}
}
