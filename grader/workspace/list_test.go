package workspace_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/workspace"
)

// BenchmarkList opens and lists a course of 500 exercises, at the start of term
// and at its end.
func BenchmarkList(b *testing.B) {
	files := gradertest.Files("-- exercises/course.toml --\nformat = 1\ntitle = \"Large\"\nlanguages = [\"go\"]\n")
	for _, pattern := range []string{"*/fibonacci/*.*", "*/fibonacci/hidden/*"} {
		for _, name := range gradertest.Must(fs.Glob(etude.Course, pattern))(b) {
			for i := range 500 {
				files[strings.ReplaceAll(name, "fibonacci", fmt.Sprint("e", i))] = &fstest.MapFile{Data: gradertest.Must(fs.ReadFile(etude.Course, name))(b)}
			}
		}
	}
	w := gradertest.Must(workspace.Start(b.Context(), gradertest.Must(workspace.Find(gradertest.Dir(b, files)))(b), ""))(b)
	list := func(want grader.Verdict) {
		b.Run(string(want), func(b *testing.B) {
			for b.Loop() {
				w := gradertest.Must(w.Reload(b.Context()))(b)
				if last := w.Entries(b.Context(), gradertest.Must(w.Progress())(b))[499]; last.Verdict != want {
					b.Fatalf("%+v", last)
				}
			}
		})
	}
	list(grader.Todo)
	gradertest.Must(w.UpdateProgress(func(p *workspace.Progress) {
		for _, s := range gradertest.Must(w.Submissions())(b) {
			s.Files[0].Text = "solved"
			write(b, w.Dir, s.Entry().Path, s.Entry().Text)
			p.Merge(workspace.ProgressOf(s, s.EmptyResult(grader.Pass, "")))
		}
	}))(b)
	list(grader.Pass)
}
