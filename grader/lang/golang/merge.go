package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
)

// Starting the compiler and linking cost far more than a solution's own code
// does. So several solutions become one package, in which the functions,
// variables and constants of each have a suffix. Types keep their names, since
// a program can print those. If the package does not compile, its solutions are
// built alone.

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
	if s.Mode == lang.RunTests || s.Trace || s.prefix != basePrefix || s.declaration("init") != nil {
		return false
	}
	if main := s.declaration("main"); main != nil {
		function, ok := main.(*ast.FuncDecl)
		if !ok || function.Type.Params.NumFields()+function.Type.Results.NumFields()+function.Type.TypeParams.NumFields() > 0 {
			return false
		}
	}
	return !slices.ContainsFunc(s.files, func(f *sourceFile) bool {
		return !f.hasPlainGlobals() || slices.ContainsFunc(f.file.Imports, func(spec *ast.ImportSpec) bool {
			return importName(spec) == "." || !slices.Contains(mergeableImports, importPath(spec))
		})
	})
}

// A part is a solution as it goes into a merged package.
type part struct {
	files map[string]string // with the suffix on its names
	types map[string]bool   // that it declares
	names map[string]bool   // that it declares, uses or imports
}

// asPart returns the solution's files with a number before their names and
// after those of its functions, variables and constants.
func (s *solution) asPart(number int) part {
	p := part{map[string]string{}, map[string]bool{}, map[string]bool{}}
	texts := s.texts("main")
	texts[glueFile] = s.gluedFile()
	set, parsed, suffixed := token.NewFileSet(), map[string]*ast.File{}, map[string]bool{}
	for name, text := range texts {
		parsed[name], _ = parse(set, name, text) // it did before it was rewritten
		for name, node := range topLevel(parsed[name]) {
			_, isType := node.(*ast.TypeSpec)
			p.types[name], suffixed[name] = isType, !isType && name != "init"
		}
	}
	fields := memberNames(slices.Collect(maps.Values(parsed))...)
	for name, file := range parsed {
		var edits []edit
		for use := range plainNames(file, fields) {
			if suffixed[use.Name] {
				edits = append(edits, edit{use.End(), use.End(), fmt.Sprint(basePrefix, number)})
			} else {
				p.names[use.Name] = true
			}
		}
		p.files[fmt.Sprint(number, "-", name)] = edited(texts[name], file, edits)
	}
	return p
}

// usesTypeOf reports whether one of p's names is that of a type of the other.
func (p part) usesTypeOf(other part) bool {
	for name, isType := range other.types {
		if isType && p.names[name] {
			return true
		}
	}
	return false
}

// batches sorts jobs into those that can share a program.
func batches(jobs []*job) (all [][]*job) {
	for _, j := range jobs {
		clashes := func(other *job) bool { return j.part.usesTypeOf(other.part) || other.part.usesTypeOf(j.part) }
		i := slices.IndexFunc(all, func(batch []*job) bool { return len(batch) < maxMerged && !slices.ContainsFunc(batch, clashes) })
		if i < 0 {
			i, all = len(all), append(all, nil)
		}
		all[i] = append(all[i], j)
	}
	return all
}

// merge returns the main package of a batch.
func merge(batch []*job) unit {
	files := map[string]string{glueFile: fmt.Sprintf("package main\nimport %q\nfunc main() { harness.Serve() }\n", harnessPath)}
	for _, j := range batch {
		maps.Copy(files, j.part.files)
	}
	return unit{path: "main", files: files}
}

// blame splits merged jobs into those that a tool's output speaks of, and the
// others. If it speaks of none, all are to blame.
func blame(batch []*job, output string) (blamed, others []*job) {
	output = strings.ReplaceAll("\n"+output, "\n./", "\n")
	for _, j := range batch {
		if slices.ContainsFunc(slices.Collect(maps.Keys(j.part.files)), func(name string) bool { return strings.Contains(output, "\n"+name+":") }) {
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
