package python

import (
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

const conftest, settings = "conftest.py", "pytest.ini"

func isTestFile(name string) bool {
	return path.Ext(name) == ".py" && (strings.HasPrefix(name, "test") || strings.HasSuffix(name, "_test.py"))
}

var (
	importLine = text.Pattern(`(?m)^[ \t]*(?:from[ \t]+(\w+)[ \t]+import\b|import[ \t]+([\w., \t]+))`)
	comment    = text.Pattern(`(?m)^[ \t]*#.*`)
	pytestName = text.Pattern(`\bpytest\.(\w+(?:\.\w+)?)`)
	// These are the marks that change how a test runs.
	activeMark = text.Pattern(`^mark(\.(parametrize|skip|skipif|xfail|usefixtures|filterwarnings))?$`)
	// These settings change which tests there are, or how they end.
	activeSetting = text.Pattern(`(?m)^\s*(python_classes|python_functions|usefixtures|filterwarnings)\s*[=:]`)
	// These need pytest without saying "pytest.": other imports of it, its hooks and its own fixtures.
	pytestUse = text.Pattern(`(?m)\bfrom _?pytest\b|\bimport pytest as\b|^def pytest_|^pytest_plugins\b|\bdef test\w*\((?:[^)]*[\s,])?` +
		`(capsys|capfd|capsysbinary|capfdbinary|caplog|monkeypatch|tmp_path|tmp_path_factory|tmpdir|tmpdir_factory|recwarn|pytestconfig|subtests)\s*[,:)]`)
)

// testHelpers returns the names of the files that a test file would use, if they lay beside it.
func testHelpers(source string) []string {
	names := []string{conftest, settings}
	for _, found := range importLine().FindAllStringSubmatch(source, -1) {
		for item := range strings.SplitSeq(found[1]+found[2], ",") {
			module, _, _ := strings.Cut(strings.TrimSpace(item), " ")
			names = append(names, module+".py")
		}
	}
	return names
}

// testModules returns the names of the Python files among the tests and their helpers.
func testModules(tests map[string]string) (names []string) {
	for name := range tests {
		if path.Ext(name) == ".py" && !strings.Contains(name, "/") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func testPackages(tests map[string]string) []string {
	if needsPytest(tests) {
		return []string{"pytest"}
	}
	return nil
}

// needsPytest reports whether the tests use more of pytest than marks that are mere labels.
// It goes by their text, so that the same runner grades them on every machine.
func needsPytest(tests map[string]string) bool {
	return activeSetting().MatchString(tests[settings]) || slices.ContainsFunc(testModules(tests), func(name string) bool {
		code := tests[name]
		if !slices.ContainsFunc([]string{"pytest", "cap", "monkeypatch", "tmp", "recwarn", "subtests"}, func(word string) bool { return strings.Contains(code, word) }) {
			return false // sooner than the patterns could tell
		}
		code = comment().ReplaceAllString(code, "")
		return pytestUse().MatchString(code) || slices.ContainsFunc(pytestName().FindAllStringSubmatch(code, -1), func(found []string) bool {
			return activeMark().MatchString(found[1]) || found[1] != "main" && !strings.HasPrefix(found[1], "mark.")
		})
	})
}
