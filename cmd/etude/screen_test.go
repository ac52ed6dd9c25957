//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

func TestALessonAFaultATryAndANotebookOnASmallScreen(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	gradertest.NeedLanguage(t, "python")
	script := gradertest.Must(os.ReadFile("testdata/script/lessons.txtar"))(t)
	dir := filepath.Join(gradertest.Dir(t, gradertest.Files(string(script))), "course")
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	groups := ""
	for _, name := range strings.Fields("a b c d") {
		groups += "[[group]]\nname = '" + name + "'\npoints = 1\nforbid = ['sum', 'loop']\ncase = [{call = 'double(5)'}, {call = 'double(6)'}, {call = 'double(7)'}]\n"
	}
	write("exercises/double/hidden/tests.toml", groups)

	s := openTerminal(t, dir, 80)
	s.see(`The lesson.*def triangle.*Press s to watch it run`)
	s.press("s", `triangle\(4\).*▶ +\d+ .*space pause`)
	s.press("q", `The lesson`)
	s.press("\r", `Edit practice.*Do not use sum or a loop.*Double it.*t try.*c lesson  q quit`)
	s.press("c", `The lesson`)

	write("practice/exercises/double/double.py", "def double(n):\n    print(2 * n)\n")
	s.see(`wrong +double.*call +double\(2\).*got +None.*printed 4.*✗ a`)
	s.press("t", `fails on this input.*try> double\(2\)`)
	s.press("\r", `want +4.*verdict wrong`)
	s.press("double(21)\r", `printed 42`)
	s.press("show\r", `double\(21\)  your input`)
	s.press("q", `try> show.*try>`)
	s.press("\r", `Edit practice`)

	write("practice/exercises/double/double.ipynb", `{"cells": [{"cell_type": "code", "source": ["def double(n):\n", "    return 2 * n\n"]}], "nbformat": 4}`)
	s.must(os.Remove(filepath.Join(dir, "practice/exercises/double/double.py")))
	s.see(`Edit practice/exercises/double/double.ipynb.*pass +double`)
}
