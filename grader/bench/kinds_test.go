package bench

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader/gradertest"
)

//go:embed testdata/kinds.txtar
var kindsArchive string

// An input is the cases of one exercise in testdata/kinds.txtar.
type input struct {
	name, id string
	// There are so many cases of size 20, or so many tests.
	cases int
	// Unless it is 0, two more cases have this size.
	largest int
}

var inputs = []input{
	{"function, small", "stretch", 10, 0},
	{"function, large", "stretch", 500, 50_000},
	{"object, small", "ledger", 10, 0},
	{"object, large", "ledger", 100, 5000},
	{"program, small", "rooms", 5, 0},
	{"program, large", "rooms", 40, 20_000},
	{"tests, small", "next", 10, 0},
	{"tests, medium", "next", 100, 0},
	{"tests, large", "next", 1000, 0},
}

// kindsCourse writes a course with the input, and returns its folder.
func kindsCourse(t testing.TB, in input) string {
	files := gradertest.Files(kindsArchive)
	maps.DeleteFunc(files, func(name string, _ *fstest.MapFile) bool {
		return name != "exercises/course.toml" && !strings.Contains(name, "/"+in.id+"/")
	})
	exercise, reference := "exercises/"+in.id+"/", "reference/"+in.id+"/"
	added := map[string]string{reference + "attempts.toml": "[[attempt]]\nname = 'wrong'\nverdict = 'wrong'\n"}
	for name, file := range files {
		if strings.HasPrefix(name, reference) {
			wrong := strings.Replace(string(file.Data), "+ 1", "+ 2", 1)
			added[exercise+path.Base(name)], added[reference+"wrong/"+path.Base(name)] = wrong, wrong
		}
	}
	if in.id == "next" {
		added[exercise+"next_test.go"], added[exercise+"test_next.py"] = testFiles(in.cases)
	} else {
		groups := fmt.Sprintf("[[group]]\nname = 'small'\npoints = 6\nsizes = [20]\nrepeat = %d\n", in.cases)
		if in.largest > 0 {
			groups += fmt.Sprintf("[[group]]\nname = 'large'\npoints = 4\nspeed = true\nsizes = [%d, %[1]d]\n", in.largest)
		}
		added[exercise+"hidden/tests.toml"] = groups
	}
	for name, content := range added {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return gradertest.Dir(t, files)
}

// testFiles writes tests in the styles that cost etude most: separate functions in Go, and a fixture in pytest.
func testFiles(count int) (inGo, inPython string) {
	var functions strings.Builder
	for n := range count {
		fmt.Fprintf(&functions, "func TestOf%d(t *testing.T) {\n\tif got := Next(%[1]d); got != %d {\n\t\tt.Errorf(\"got %%d\", got)\n\t}\n}\n", n, n+1)
	}
	return "package next\nimport \"testing\"\n" + functions.String(), fmt.Sprintf(`import pytest
from next import next_number

@pytest.fixture
def one():
    return 1

@pytest.mark.parametrize("n", range(%d))
def test_next(n, one):
    assert next_number(n) == n + one
`, count)
}
