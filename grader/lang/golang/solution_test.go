package golang

import (
	"go/parser"
	"go/token"
	"io/fs"
	"testing"

	"example.com/etude"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// A student's file is any text at all. Whatever parses must still parse once it
// is rewritten, or the student would get an error about etude's own code.
func FuzzRewrite(f *testing.F) {
	references, _ := fs.Glob(etude.Course, "reference/*/*.go")
	for _, name := range references {
		source, _ := etude.Course.ReadFile(name)
		f.Add(string(source) + "\nfunc F(n int) int { return n }")
	}
	f.Add("package p;import(. \"slices\";s \"strings\");var F = func(n int) (_ int) { l: goto l; _ = s.Index; return Max(a[n][1]) } // end")
	f.Add("")
	signature, err := value.ParseSignature("F(n int) int", "")
	if err != nil {
		f.Fatal(err)
	}
	found := &toolchain{GOROOT: goroot(f)}
	f.Fuzz(func(t *testing.T, text string) {
		for _, trace := range []*lang.Trace{nil, {}, {Cells: 4}, {Cells: 4, Maze: true}} {
			s, faults := read(lang.Source{Files: []lang.File{{Name: "f.go", Text: text}}, Mode: lang.CallFunctions, Signature: signature, Trace: trace})
			if faults != nil || s.firstViolation(found) != nil {
				return
			}
			s.scopes = findScopes(s.trees()...)
			s.rewrite(found)
			s.launcher("")
			if s.canMerge() {
				merge([]*job{{solution: s}})
			}
			for name, source := range s.unit().files {
				if _, err := parser.ParseFile(token.NewFileSet(), name, source, 0); err != nil {
					t.Fatalf("%v\n%s", err, source)
				}
			}
			new(builder).Explain(text, "", s.Source)
		}
	})
}
