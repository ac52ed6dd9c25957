package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
)

var (
	// These keep nothing from one use to the next but in a sync.Pool, which the harness empties.
	statelessImports = strings.Fields(`bufio bytes cmp container/heap container/list errors fmt io maps
		math math/bits os slices sort strconv strings unicode unicode/utf8`)
	statelessInOS = []string{"Stdin", "Stdout", "Stderr", "Exit"}
)

// reset returns what it takes to keep one call, or one run of a program, from affecting the next.
func (s *solution) reset() lang.Reset {
	switch {
	case slices.ContainsFunc(s.files, (*sourceFile).keepsState):
		return lang.Restart
	case s.Mode != lang.RunMain:
		return lang.Stateless
	case s.Trace != nil || s.declaration("init") != nil || slices.ContainsFunc(s.files, (*sourceFile).reachesState):
		return lang.Restart
	}
	return lang.Rerun
}

// reachesState reports whether a program may change something in the library or in its folder.
func (f *sourceFile) reachesState() bool {
	for node := range ast.Preorder(f.file) {
		if spec, ok := node.(*ast.ImportSpec); ok && (importName(spec) == "." || !slices.Contains(statelessImports, importPath(spec))) {
			return true
		}
		if pkg, name := f.member(node); pkg == "os" && !slices.Contains(statelessInOS, name) || isClose(node) {
			return true
		}
		if assignment, ok := node.(*ast.AssignStmt); ok && slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool {
			pkg, _ := f.member(target)
			return pkg != ""
		}) {
			return true
		}
	}
	return false
}

func isClose(node ast.Node) bool {
	selector, ok := node.(*ast.SelectorExpr)
	return ok && selector.Sel.Name == "Close"
}

// keepsState reports whether something of a call may outlive it: a variable
// outside the functions, or a goroutine.
func (f *sourceFile) keepsState() bool {
	for node := range ast.Preorder(f.file) {
		if _, starts := node.(*ast.GoStmt); starts {
			return true
		}
	}
	return slices.ContainsFunc(f.file.Decls, declaresVariables)
}

func declaresVariables(declaration ast.Decl) bool {
	group, ok := declaration.(*ast.GenDecl)
	return ok && group.Tok == token.VAR
}
