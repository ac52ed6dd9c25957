package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

// suiteStyles are the ways to write a suite. An item is given a number, and twice that number.
var suiteStyles = []struct{ language, name, file, head, item, tail string }{
	{
		"go", "functions", "double_test.go", "package double\nimport \"testing\"\n",
		"func TestOf%d(t *testing.T) {\n\tif got := Double(%[1]d); got != %d {\n\t\tt.Errorf(\"got %%d\", got)\n\t}\n}\n", "",
	},
	{
		"go", "subtests", "double_test.go", "package double\nimport \"testing\"\nvar cases = []struct{ name string; n, want int }{\n", "{\"of %d\", %[1]d, %d},\n",
		"}\nfunc TestDouble(t *testing.T) {\n\tfor _, c := range cases {\n\t\tt.Run(c.name, func(t *testing.T) {\n" +
			"\t\t\tif got := Double(c.n); got != c.want {\n\t\t\t\tt.Errorf(\"got %d\", got)\n\t\t\t}\n\t\t})\n\t}\n}\n",
	},
	{
		"python", "unittest", "test_double.py", "import unittest\nfrom double import double\nclass Double(unittest.TestCase):\n",
		"    def test_of_%d(self):\n        self.assertEqual(double(%[1]d), %d)\n", "",
	},
	{"python", "functions", "test_double.py", "from double import double\n", "def test_of_%d():\n    assert double(%[1]d) == %d\n", ""},
	{
		"python", "parametrize", "test_double.py", "import pytest\nfrom double import double\nCASES = [\n", "(%d, %d),\n",
		"]\n@pytest.fixture\ndef zero():\n    return 0\n@pytest.mark.parametrize('n, want', CASES)\ndef test_double(n, want, zero):\n    assert double(n + zero) == want\n",
	},
}

// BenchmarkSuite times a save under test files of the student's own runner.
func BenchmarkSuite(b *testing.B) {
	solutions := map[string][2]string{
		"go":     {"double.go", "package double\nfunc Double(n int) int { return 2 * n }\n"},
		"python": {"double.py", "def double(n):\n    return 2 * n\n"},
	}
	for _, style := range suiteStyles {
		for _, count := range []int{10, 100, 1000} {
			b.Run(fmt.Sprintf("%s/%s/%d", style.language, style.name, count), func(b *testing.B) {
				var items strings.Builder
				for n := range count {
					fmt.Fprintf(&items, style.item, n, 2*n)
				}
				solution, files, dir := solutions[style.language], fstest.MapFS{}, b.TempDir()
				for name, content := range map[string]string{
					"exercises/course.toml":           fmt.Sprintf("format = 1\ntitle = \"Suites\"\nlanguages = [%q]\nseed = 1\norder = [\"double\"]\n", style.language),
					"exercises/double/exercise.toml":  "title = \"Double\"\nkind = \"tests\"\n",
					"exercises/double/README.md":      "Double it.\n",
					"exercises/double/" + style.file:  style.head + items.String() + style.tail,
					"exercises/double/" + solution[0]: strings.Replace(solution[1], "2 * n", "-1", 1),
					"reference/double/" + solution[0]: solution[1],
				} {
					files[name] = &fstest.MapFile{Data: []byte(content)}
				}
				gradertest.Must(0, os.CopyFS(dir, files))(b)
				raceSavesOn(b, newDeskOn(b, style.language, dir), "double", grader.Pass, reference(style.language))
			})
		}
	}
}
