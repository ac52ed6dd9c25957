package golang

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// Starting the compiler costs as much as compiling a solution does. So several
// are compiled as one package, in which each has a suffix on its top-level
// names. The parser alone cannot always tell such a name from a field's, but a
// wrong guess does not compile, and that solution is then built by itself.

// canMerge reports whether the solution means the same among others, and would
// not compile there either if it does not by itself.
func (s *solution) canMerge() bool {
	if !s.isInert() || s.prefix != basePrefix || s.Trace || s.declaration("init") != nil || len(s.undeclared()) > 0 {
		return false
	}
	if main := s.declaration("main"); main != nil {
		function, ok := main.(*ast.FuncDecl)
		if !ok || function.Type.Params.NumFields()+function.Type.Results.NumFields()+function.Type.TypeParams.NumFields() > 0 {
			return false
		}
	}
	dotted := func(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }
	_, redeclared := parser.ParseFile(token.NewFileSet(), "", s.Text, parser.DeclarationErrors)
	return redeclared == nil && !slices.ContainsFunc(s.file.Imports, dotted)
}

// merge returns the main package of the jobs. Each one's files start with its number.
func merge(jobs []*job) unit {
	main := fmt.Sprintf("package main\nimport %q\nfunc main() { harness.Serve() }\n", harnessPath)
	files := map[string]string{glueFile: main}
	for i, j := range jobs {
		s := *j.solution
		s.prefix, s.merged, s.imports = fmt.Sprint(basePrefix, i), true, nil
		s.counted, s.glue = s.instrument(), s.writeGlue()
		files[fmt.Sprint(i, "-", s.Name)] = s.named("main")
		files[fmt.Sprint(i, "-", glueFile)] = s.suffixGlue(s.gluedFile())
	}
	return unit{path: "main", files: files}
}

func (r *rewriter) suffixNames() {
	for node := range ast.Preorder(r.file) {
		if name, ok := node.(*ast.Ident); ok && name.Obj != nil && name.Obj == r.file.Scope.Lookup(name.Name) {
			r.insert(name.End(), r.prefix)
		}
	}
}

// suffixGlue does the same where the glue uses the solution's names.
func (s *solution) suffixGlue(glue string) string {
	file, _ := parser.ParseFile(token.NewFileSet(), "", glue, 0) // it is etude's own text
	slices.SortFunc(file.Unresolved, func(a, b *ast.Ident) int { return int(b.Pos() - a.Pos()) })
	for _, name := range file.Unresolved {
		if end := name.End() - file.FileStart; s.declaration(name.Name) != nil {
			glue = glue[:end] + s.prefix + glue[end:]
		}
	}
	return glue
}

// blame splits merged jobs into those that a tool's output speaks of, and the
// others. If it speaks of none, all are to blame.
func blame(jobs []*job, output string) (blamed, others []*job) {
	output = strings.ReplaceAll("\n"+output, "\n./", "\n")
	for i, j := range jobs {
		if strings.Contains(output, fmt.Sprint("\n", i, "-")) {
			blamed = append(blamed, j)
		} else {
			others = append(others, j)
		}
	}
	if len(blamed) == 0 {
		return jobs, nil
	}
	return blamed, others
}
