package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/lang"
)

// Starting the compiler and linking cost far more than a solution's own code
// does. So several solutions become one package, in which the top-level names of
// each have a suffix. A solution that could notice this, or disturb the others,
// is built alone, and so is one that does not compile there.

// maxMerged keeps a program's build far from the limits, and lets a large
// number of sources use several cores.
const maxMerged = 16

// mergeableImports neither show a program its functions' names, as runtime and
// reflect do, nor change another package by being linked, as image/png does.
var mergeableImports = strings.Fields(`bufio bytes cmp container/heap container/list container/ring errors fmt io iter maps
	math math/big math/bits math/cmplx math/rand math/rand/v2 os regexp slices sort strconv strings sync time unicode unicode/utf8`)

// canMerge reports whether the solution means the same among others, and would
// not compile there either if it does not by itself.
func (s *solution) canMerge() bool {
	if s.Mode == lang.RunTests || s.Trace != nil || s.prefix != basePrefix || s.declaration("init") != nil {
		return false
	}
	if main := s.declaration("main"); main != nil {
		function, ok := main.(*ast.FuncDecl)
		if !ok || function.Type.Params.NumFields()+function.Type.Results.NumFields()+function.Type.TypeParams.NumFields() > 0 {
			return false
		}
	}
	// A type's name shows in what fmt prints, in a recovered panic, and as an embedded field's.
	hasTypes, showsTypes := len(s.undeclared()) > 0, false
	for _, f := range s.files {
		for node := range ast.Preorder(f.file) {
			switch node := node.(type) {
			case *ast.ImportSpec:
				if importName(node) == "." || !slices.Contains(mergeableImports, importPath(node)) {
					return false
				}
				showsTypes = showsTypes || importPath(node) == "fmt"
			case *ast.Ident:
				showsTypes = showsTypes || node.Name == "recover"
			case *ast.StructType:
				showsTypes = showsTypes || slices.ContainsFunc(node.Fields.List, func(field *ast.Field) bool { return field.Names == nil })
			case *ast.TypeSpec:
				hasTypes = true
			}
		}
	}
	return (!hasTypes || !showsTypes) && s.hasOnlySmallGlobals()
}

// hasOnlySmallGlobals reports whether setting up the package's variables can
// neither fail, print, nor take time or memory worth counting.
func (s *solution) hasOnlySmallGlobals() bool {
	budget := 2000 // of parts, each of a word or two
	var small func(ast.Expr) bool
	all := func(parts ...ast.Expr) bool {
		return !slices.ContainsFunc(parts, func(part ast.Expr) bool { budget--; return budget < 0 || part != nil && !small(part) })
	}
	times := func(n int, part ast.Expr) bool {
		return n <= budget && all(slices.Repeat([]ast.Expr{part}, max(n, 1))...)
	}
	small = func(part ast.Expr) bool {
		switch part := part.(type) {
		case *ast.BasicLit:
			return true
		case *ast.UnaryExpr:
			return part.Op == token.SUB && all(part.X)
		case *ast.Ident:
			declared, isType := s.declaration(part.Name).(*ast.TypeSpec)
			return s.scopes.kind(part) != token.VAR && (!isType || all(declared.Type))
		case *ast.CompositeLit:
			if _, isMap := part.Type.(*ast.MapType); isMap { // other keys may fail to hash
				return all(part.Type) && !slices.ContainsFunc(part.Elts, func(element ast.Expr) bool {
					pair, ok := element.(*ast.KeyValueExpr)
					if ok {
						_, ok = pair.Key.(*ast.BasicLit)
					}
					return !ok || !all(pair.Value)
				})
			}
			return all(part.Type) && all(part.Elts...)
		case *ast.CallExpr:
			return types.ExprString(part.Fun) == "make" && s.declaration("make") == nil && len(part.Args) == 1 && all(part.Args...)
		case *ast.MapType: // making one counts towards a program's steps, which merging would lose
			return s.Mode == lang.CallFunctions && all(part.Key, part.Value)
		case *ast.StructType:
			return !slices.ContainsFunc(part.Fields.List, func(field *ast.Field) bool { return !times(len(field.Names), field.Type) })
		case *ast.ArrayType:
			if length, ok := part.Len.(*ast.BasicLit); ok {
				n, err := strconv.Atoi(length.Value)
				return err == nil && times(n, part.Elt)
			}
			return part.Len == nil && all(part.Elt)
		}
		return false
	}
	for _, f := range s.files {
		for _, declaration := range f.file.Decls {
			if declaresVariables(declaration) && slices.ContainsFunc(declaration.(*ast.GenDecl).Specs, func(spec ast.Spec) bool {
				variables := spec.(*ast.ValueSpec)
				return !times(len(variables.Names), variables.Type) || !all(variables.Values...)
			}) {
				return false
			}
		}
	}
	return true
}

// merge returns the main package of a batch. Each job's files start with its
// number. The count starts anew once all their variables are set up.
func merge(batch []*job) unit {
	files := map[string]string{glueFile: fmt.Sprintf("package main\nimport %q\nfunc main() { harness.Start(); harness.Serve() }\n", harnessPath)}
	for i, j := range batch {
		texts := j.texts("main")
		texts[glueFile] = j.gluedFile()
		for name, text := range withSuffix(texts, fmt.Sprint(basePrefix, i)) {
			files[fmt.Sprint(i, "-", name)] = text
		}
	}
	return unit{path: "main", files: files}
}

// withSuffix renames all that a package declares at the top level. Local names
// that are spelt the same are renamed too, which changes no meaning.
func withSuffix(texts map[string]string, suffix string) map[string]string {
	set, parsed, declared := token.NewFileSet(), map[string]*ast.File{}, map[string]ast.Node{}
	for name, text := range texts {
		parsed[name], _ = parse(set, name, text) // it did before it was rewritten
		maps.Insert(declared, topLevel(parsed[name]))
	}
	fields, renamed := memberNames(slices.Collect(maps.Values(parsed))...), map[string]string{}
	for name, file := range parsed {
		var edits []edit
		for use := range plainNames(file, fields) {
			if declared[use.Name] != nil && use.Name != "init" {
				edits = append(edits, edit{use.End(), use.End(), suffix})
			}
		}
		renamed[name] = edited(texts[name], file, edits)
	}
	return renamed
}

// blame splits merged jobs into those that a tool's output speaks of, and the
// others. If it speaks of none, all are to blame.
func blame(batch []*job, output string) (blamed, others []*job) {
	messages := compilerMessages(output)
	for i, j := range batch {
		if slices.ContainsFunc(messages, func(m message) bool { return strings.HasPrefix(m.File, fmt.Sprint(i, "-")) }) {
			blamed = append(blamed, j)
		} else {
			others = append(others, j)
		}
	}
	if len(blamed) == 0 {
		return batch, nil
	}
	return blamed, others
}
