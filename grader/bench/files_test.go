package bench

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

// BenchmarkFiles times a save of a solution that has a second file and a given one,
// that imports numpy, or that is a notebook with a picture of a megabyte.
func BenchmarkFiles(b *testing.B) {
	const dir = "exercises/change/"
	for name, form := range map[string]struct{ keys, head string }{
		"go/files":        {keys: "files = ['change.go', 'more.go']\ngiven = ['given.go']\n"},
		"python/files":    {keys: "files = ['change.py', 'more.py']\ngiven = ['given.py']\n", head: "import more, given\n"},
		"python/numpy":    {keys: "packages = ['numpy']\n", head: "import numpy\n"},
		"python/notebook": {},
	} {
		b.Run(name, func(b *testing.B) {
			language, _, _ := strings.Cut(name, "/")
			root := gradertest.Dir(b, etude.Course)
			extra := map[string]string{"more.py": "A = 1\n", "given.py": "B = 2\n", "more.go": "package change\nconst a = 1\n", "given.go": "package change\nconst b = 2\n"}
			spec := filepath.Join(root, dir, "exercise.toml")
			d := &desk{TB: b}
			d.write(spec, form.keys+string(gradertest.Must(os.ReadFile(spec))(b)))
			for file, content := range extra {
				d.write(filepath.Join(root, dir, file), content)
				d.write(filepath.Join(root, "reference/change", file), content)
			}
			d = newDeskOn(b, language, root)
			e := d.exercises("change")[0]
			for file, content := range extra {
				d.write(filepath.Join(d.peer, dir, file), content)
			}
			source, w := form.head+reference(language)(e), d.watch(e.ID)
			save := func() time.Duration { return w.timeSave(e, source, grader.Pass) }
			if strings.HasSuffix(name, "notebook") {
				save = func() time.Duration { return w.timeNotebookSave(dir+"change.ipynb", source) }
			}
			var r race
			turn := func() {
				r.etude = append(r.etude, save())
				w.rest(100 * time.Millisecond)
				d.save(d.peer, e, source)
				r.peer = append(r.peer, d.run(true, d.peerCommand(e.Dir())))
			}
			gradertest.Must(d.grader.Samples(b.Context(), e, language))(b)
			turn()
			for r = (race{}); b.Loop(); {
				turn()
			}
			r.report(b)
		})
	}
}

func (w *watcher) timeNotebookSave(path, source string) time.Duration {
	cell := map[string]any{"cell_type": "code", "source": Changed(source, w.language, time.Now().UnixNano()), "outputs": []string{strings.Repeat("A", 1<<20)}}
	notebook := gradertest.Must(json.Marshal(map[string]any{"nbformat": 4, "cells": []any{cell}}))(w)
	start := time.Now()
	w.write(filepath.Join(w.workspace, path), string(notebook))
	if report := <-w.reports; !report.Passed() {
		w.Fatalf("got %+v", report)
	}
	return time.Since(start)
}
