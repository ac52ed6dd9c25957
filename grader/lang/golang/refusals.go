package golang

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

var (
	// go:build and go:generate are for the go command; the compiler acts on neither.
	directive      = text.Pattern(`^//go:[a-z]|^(//|/\*)line .*:\d+\s*(\*/)?$`)
	harmless       = text.Pattern(`^//go:(build|generate)\b`)
	standardPath   = text.Pattern(`^[a-z][a-z0-9]*(/[a-z][a-z0-9]*)*$`)
	refusedImports = text.Pattern(`^(unsafe|C|embed|plugin|runtime/(cgo|race|asan|msan))$`)
	notForUsers    = text.Pattern(`^(builtin|cmd|vendor|all|std|main|tool|work)(/|$)|(^|/)(internal|testdata)(/|$)`)
)

// firstViolation returns the first thing that a solution may not do, if any.
func (s *solution) firstViolation(t *toolchain) []lang.Fault {
	var functions []string
	for _, f := range s.files {
		for _, group := range f.file.Comments {
			for _, comment := range group.List {
				if directive().MatchString(comment.Text) && !harmless().MatchString(comment.Text) {
					return s.faultAt(comment.Pos(), "compiler directives are not allowed; remove this comment")
				}
			}
		}
		for _, spec := range f.file.Imports {
			if path := importPath(spec); refusedImports().MatchString(path) {
				return s.faultAt(spec.Pos(), "importing %q is not allowed", path)
			} else if !t.isStandard(path) {
				return s.faultAt(spec.Pos(), "%q is not in Go's standard library, and nothing else can be imported", path)
			}
		}
		for name, node := range topLevel(f.file) {
			if _, ok := node.(*ast.FuncDecl); ok {
				functions = append(functions, name)
			}
		}
	}
	if entry := s.entry(); entry != "" && s.declaration(entry) == nil {
		at := token.NoPos
		if nearest := s.declaration(text.Nearest(entry, functions)); nearest != nil {
			at = nearest.Pos()
		}
		return s.faultAt(at, "there is no function %s; %s", entry, s.wanted())
	}
	return nil
}

// isStandard reports whether a solution can import a package. Where the machine
// keeps it from telling, it says yes, and the go command then names the cause.
func (t *toolchain) isStandard(path string) bool {
	if !standardPath().MatchString(path) || notForUsers().MatchString(path) {
		return false
	}
	if t.wasCompiled(path) {
		return true
	}
	dir := filepath.Join(t.GOROOT, "src", path)
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) { // a part of Go may have been removed
		lists, _ := fs.Glob(os.DirFS(t.GOROOT), "api/go1*.txt")
		return slices.ContainsFunc(lists, func(list string) bool {
			api, err := os.ReadFile(filepath.Join(t.GOROOT, list))
			return err != nil || bytes.Contains(api, []byte("\npkg "+path+", "))
		})
	}
	_, err := build.ImportDir(dir, 0)
	_, notForThisSystem := errors.AsType[*build.NoGoError](err)
	return !notForThisSystem
}
