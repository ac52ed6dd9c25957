package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/workspace"
)

const twoFiles = `
-- exercises/course.toml --
format = 1
title = "Two files"
languages = ["python"]
-- exercises/double/exercise.toml --
title = "Double"
signature = "Double(n int) int"
files = ["main.py", "factor.py"]

[[example]]
args = { n = 1 }
-- exercises/double/README.md --
Set the factor.
-- exercises/double/main.py --
from factor import FACTOR
def double(n): return FACTOR * n
-- exercises/double/factor.py --
FACTOR = 0
-- exercises/double/hidden/tests.toml --
[[group]]
name = "all"
points = 1
case = [{ name = "two", args = { n = 2 } }]
-- reference/double/main.py --
def double(n): return 2 * n
-- reference/double/factor.py --
`

func TestASaveOfAnyFileOrOfItsNotebookIsGraded(t *testing.T) {
	t.Parallel()
	gradertest.NeedLanguage(t, "python")
	s := &student{T: t, course: gradertest.Dir(t, gradertest.Files(twoFiles)), noPolling: true}
	s.w = gradertest.Must(workspace.Start(t.Context(), gradertest.Must(workspace.Find(s.course))(t), "python"))(t)
	second, notebook := filepath.Join(s.w.Dir, "exercises/double/factor.py"), filepath.Join(s.w.Dir, "exercises/double/factor.ipynb")
	s.watch(grader.Todo)
	s.inTurn(func() { s.write(second, "") }, func() { s.write(second, "FACTOR = 3\n") })
	s.expect(grader.Wrong)
	s.write(second, "FACTOR = 2\n")
	s.expect(grader.Pass)

	written := fmt.Sprintf(`{"nbformat": 4, "cells": [{"cell_type": "code", "source": "FACTOR = 4", "outputs": [{"data": {"image/png": %q}}]}]}`,
		strings.Repeat("A", 3<<20))
	s.inTurn(func() { s.must(os.Remove(second)) }, func() { s.write(notebook, written[:1000]) }, func() { s.write(notebook, written) })
	s.expect(grader.Wrong)
	s.write(notebook, strings.Replace(written, "= 4", "= 2", 1))
	s.await(grader.Pass)
}
