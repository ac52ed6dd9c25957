package golang

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// This file rewrites the standard library to charge for its own work, so that a
// call costs what it does, and etude need know no function by name. The go
// command compiles it from an overlay, and GOROOT stays as it is.

var (
	// These talk to the system, take constant time, or loop as often as chance has it.
	uncounted = text.Pattern(`^(runtime|syscall|os|net|sync|time|context|testing|flag|unique|weak|internal|vendor)(/|$)|^(math|math/bits|unicode|unsafe)$`)
	// These do the work of strings, bytes, strconv and fmt.
	countedInternals = []string{"internal/bytealg", "internal/stringslite", "internal/strconv", "internal/fmtsort"}
	// These take a turn or several for each character of a number.
	textPackages = []string{"fmt", "strconv", "internal/strconv", "unicode/utf8", "bufio", "io"}
)

// A libraryPackage is as go list describes it.
type libraryPackage struct {
	ImportPath, Dir string
	GoFiles         []string
}

// writeOverlay writes the rewritten sources of packages and of all that they
// import to a new folder. It returns the file in there that go's -overlay takes.
func (b *builder) writeOverlay(ctx context.Context, t *toolchain, paths []string) (string, error) {
	paths = slices.DeleteFunc(append(slices.Clone(paths), "runtime"), func(path string) bool { return path == meterPath })
	listed, err := b.goCommand(ctx, t, append([]string{"list", "-deps", "-json=ImportPath,Dir,GoFiles"}, paths...)...)
	if err != nil {
		return "", err
	}
	sources := map[string]string{}
	meter, _ := harnessPackage(meterPath)
	for name, source := range meter {
		sources[filepath.Join(t.GOROOT, "src", meterPath, name)] = source
	}
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var pkg libraryPackage
		if err := decoder.Decode(&pkg); err != nil {
			return "", err
		}
		rewritten, err := pkg.rewrite()
		if err != nil {
			return "", err
		}
		maps.Copy(sources, rewritten)
	}
	dir, err := b.env.Sandbox.TempDir()
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for path, source := range sources {
		replace[path] = filepath.Join(dir, fmt.Sprint(len(replace), ".go"))
		if err := os.WriteFile(replace[path], []byte(source), 0o600); err != nil {
			return "", err
		}
	}
	overlay := filepath.Join(dir, "overlay.json")
	content, _ := json.Marshal(map[string]any{"Replace": replace})
	return overlay, os.WriteFile(overlay, content, 0o600)
}

// rewrite returns the files that change, by path.
func (pkg libraryPackage) rewrite() (map[string]string, error) {
	counted := !uncounted().MatchString(pkg.ImportPath) || slices.Contains(countedInternals, pkg.ImportPath)
	var files []lang.File
	for _, name := range pkg.GoFiles {
		if !counted && patches[pkg.ImportPath] == nil {
			break
		}
		path := filepath.Join(pkg.Dir, name)
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if counted || needsPatch(pkg.ImportPath, string(content)) {
			files = append(files, lang.File{Name: path, Text: string(content)})
		}
	}
	s, faults := read(lang.Source{Files: files})
	if faults != nil || len(files) == 0 { // a package in syntax that is newer than etude works, but is not counted
		return nil, nil
	}
	s.scopes = findScopes(s.trees()...)
	rewritten := map[string]string{}
	for _, f := range s.files {
		r := f.rewriter()
		r.patch(pkg.ImportPath)
		if counted {
			r.chargeLibrary(pkg.ImportPath)
		}
		if len(r.edits)+len(r.openers) > 0 {
			rewritten[f.Name] = edited(f.Text, f.file, r.allEdits())
		}
	}
	if source, ok := addedFiles[pkg.ImportPath]; ok {
		rewritten[filepath.Join(pkg.Dir, "zz_etude.go")] = source // last, so that its init is
	}
	return rewritten, nil
}

// turnPrice names what a turn of a loop costs in a function of the library.
func turnPrice(importPath, file, function string) string {
	switch {
	case slices.Contains(textPackages, importPath):
		return "ShortTurn"
	case strings.HasPrefix(function, "swapRange"): // most of a stable sort's turns, and as cheap as a copy
		return "ShortTurn"
	case importPath == "slices" && !strings.HasPrefix(file, "zsort"): // the very loops that a solution would write
		return "Step"
	}
	return "Turn"
}

func (r *rewriter) chargeLibrary(importPath string) {
	r.turns(func(function string, at token.Pos) {
		r.insert(at, r.code("meter.Add(meter.%s);", turnPrice(importPath, filepath.Base(r.Name), function)))
	})
	r.chargeOperations()
	for node := range ast.Preorder(r.file) {
		if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
			r.chargeAssembly(call)
		}
	}
}

// chargeAssembly charges for a call of a function that has no loops to count. A
// search costs the bytes before its find, and any other its first slice.
func (r *rewriter) chargeAssembly(call *ast.CallExpr) {
	first := call.Args[0]
	if pkg, name := r.member(call.Fun); pkg == "internal/bytealg" && r.isVariable(first) {
		switch strings.TrimSuffix(name, "String") {
		case "Index", "IndexByte":
			r.wrap(call, r.code("meter.Found("), fmt.Sprintf(", len(%s))", r.quote(first)))
		case "Count":
			r.wrap(first, r.code("meter.All("), r.code(", meter.Scan)"))
		case "Compare":
			r.wrap(call, r.code("(meter.Compared(%s, %s, true) + ", r.quote(first), r.quote(call.Args[1])), ")")
		}
	}
	name, _ := call.Fun.(*ast.Ident)
	if name == nil || r.scopes.kind(name) != token.FUNC {
		return
	}
	function, _ := r.declaration(name.Name).(*ast.FuncDecl)
	if function == nil || function.Body != nil || function.Type.Params.NumFields() != len(call.Args) {
		return
	}
	i := 0
	for _, param := range function.Type.Params.List {
		if slice, ok := param.Type.(*ast.ArrayType); ok && slice.Len == nil && r.isVariable(call.Args[i]) {
			r.wrap(call.Args[i], r.code("meter.All("), r.code(", meter.Scan*%s)", r.itemSize(call.Args[i])))
			return
		}
		i += max(1, len(param.Names))
	}
}
