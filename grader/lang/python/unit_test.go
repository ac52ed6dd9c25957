package python_test

import (
	"strings"
	"testing"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

const calculator = `calls = []
def add(a, b):
    return a - b
def ask():
    return sorted(input())
def grow(text):
    return grow(text + "0123456789")
if __name__ == "__main__":
    print("main")
`

func withTests(text string) lang.Source {
	s := source(lang.RunTests, "calc.py", calculator)
	s.Tests = map[string]string{"test_calc.py": "import unittest, calc\nfrom calc import *\n" + text}
	return s
}

func TestEverySortOfTestRuns(t *testing.T) {
	tests := withTests(`import importlib, inspect, runpy
from unittest import mock
class TestShared:
    def test_inherited(self): self.assertEqual(add(1, 0), 1)
class Case(TestShared, unittest.TestCase):
    def test_patches(self):
        with mock.patch("builtins.input", return_value="ba"), mock.patch("builtins.sorted", side_effect=KeyError):
            self.assertRaises(KeyError, ask)
    def test_module(self):
        self.assertIn("a - b", inspect.getsource(add))
        self.assertIn("a - b", open(calc.__file__).read())
        calls.append(inspect.currentframe())
        self.assertEqual(importlib.reload(calc).calls, [])
        with mock.patch("builtins.print") as printed:
            runpy.run_module("calc", run_name="__main__")
        printed.assert_called_once_with("main")
    def test_recursion(self):
        with self.assertRaises(RecursionError):
            grow("")
def test_helper(a): assert add(a, 0) == a
def test_bare(): assert add(1, 1) == 2
def test_helped(): test_helper(1)
async def test_async(): assert add(1, 1) == 2
class TestPlain:
    def setup_method(self): self.zero = 0
    def test_right(self): assert add(1, self.zero) == 1
    def test_wrong(self): assert add(self.zero, 1) == 1
`)
	want := []string{
		"Case.test_inherited pass", "Case.test_module pass", "Case.test_patches pass", "Case.test_recursion pass",
		"test_bare fail", "test_helped pass", "test_async fail", "TestPlain.test_right pass", "TestPlain.test_wrong fail",
	}
	eachPython(t, func(t *testing.T, py interpreter) {
		session, got := py.start(t, tests), []string{}
		for name := range strings.FieldsSeq(answer(t, session, "").(string)) {
			got = append(got, name+" "+answer(t, session, name).(string))
		}
		if strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Errorf("got %q", got)
		}
	})
}

func TestATestThatWouldNotRunIsNamed(t *testing.T) {
	const class = "class Case(unittest.TestCase):\n"
	eachPython(t, func(t *testing.T, py interpreter) {
		for text, want := range map[string]string{
			"def test_a(number): pass":                                                  "test_calc.py:3: test_a would never run",
			"def test_a(): yield":                                                       "test_calc.py:3: test_a would pass without running",
			"class Forgot:\n  def test_a(self): pass":                                   "test_calc.py:4: test_a would never run",
			"if __name__ == '__main__':\n  def test_a(): pass":                          "test_calc.py:4: test_a would never run",
			class + "  async def test_a(self): pass":                                    "test_calc.py:4: Case.test_a would pass without running",
			class + "  def test_a(self): pass\n  def test_a(self): pass":                "test_calc.py:4: test_a would never run",
			class + "  def test_a(self):\n    def test_b(self): pass":                   "test_calc.py:5: test_b would never run",
			class + "  def test_a(self): pass\n" + class + "  def test_b(self): pass\n": "test_calc.py:4: test_a would never run",
		} {
			if strings.Contains(want, "never run") {
				if names := answer(t, py.start(t, withTests(text)), "").(string); !strings.Contains(names, run.Dropped+want) {
					t.Errorf("%s: got %q, want %q", text, names, want)
				}
			} else if got := call(t, py.start(t, withTests(text)), ""); got.End != run.Faulted || got.Faults[0].Cause != lang.Unbuilt || !strings.HasPrefix(got.Faults[0].Text, want) {
				t.Errorf("%s\nwant %s, got %+v", text, want, got)
			}
		}
	})
}
