package golang

import (
	"go/ast"
	"go/token"
	"strings"
)

// A work is what a statement asks of the library or the runtime.
type work struct {
	kind    string // a run.Work
	text    string // of the expression
	operand string // the text of what is worked on
}

// works sorts the library's functions by the start of their names.
var works = map[string]string{
	"slices.Contains": "search", "slices.Index": "scan",
	"slices.Max": "scan", "slices.Min": "scan", "slices.Reverse": "scan",
	"strings.Contains": "scan", "strings.Index": "scan", "strings.LastIndex": "scan", "strings.Count": "scan",
	"slices.Clone": "copy", "slices.Concat": "copy", "maps.Clone": "copy",
	"slices.Sort": "sort", "sort.Ints": "sort", "sort.Strings": "sort", "sort.Float64s": "sort", "sort.Slice": "sort", "sort.Sort": "sort",
	"slices.Insert": "shift", "slices.Delete": "shift",
}

// workOf tells what a statement's own steps are spent on. The count does not
// tell one part of a statement from another, so that is known only if there is just one.
func (r *rewriter) workOf(whole ast.Node) work {
	var found []work
	ast.Inspect(whole, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt, *ast.IfStmt:
			return node == whole
		case *ast.AssignStmt:
			if name, ok := node.Lhs[0].(*ast.Ident); ok && node.Tok == token.ADD_ASSIGN && r.holdsText(name) {
				found = append(found, work{"copy", r.quote(node), name.Name})
			}
		case *ast.CallExpr:
			if kind, operand := r.workOfCall(node); kind != "" {
				found = append(found, work{kind, r.quote(node), r.quote(operand)})
			}
		}
		return true
	})
	if len(found) != 1 {
		return work{kind: "library"}
	}
	return found[0]
}

// holdsText reports whether a variable was plainly declared as a string.
func (r *rewriter) holdsText(name *ast.Ident) bool {
	origin := r.scopes.find(name).origin
	literal, ok := origin.(*ast.BasicLit)
	return ok && literal.Kind == token.STRING || r.predeclared(origin) == "string"
}

func (r *rewriter) workOfCall(call *ast.CallExpr) (kind string, operand ast.Expr) {
	if len(call.Args) == 0 {
		return "", nil
	}
	pkg, name := r.member(call.Fun)
	if name == "ContainsFunc" || name == "DeleteFunc" || strings.Contains(name, "AreSorted") || strings.Contains(name, "IsSorted") { // unlike their namesakes
		return "scan", call.Args[0]
	}
	for start, kind := range works {
		if strings.HasPrefix(pkg+"."+name, start) {
			return kind, call.Args[0]
		}
	}
	_, converts := call.Fun.(*ast.ArrayType)
	switch builtin := r.builtin(call); {
	case converts, builtin == "copy", builtin == "append" && call.Ellipsis.IsValid():
		return "copy", call.Args[len(call.Args)-1]
	case pkg != "", builtin == "make" && len(call.Args) > 1, builtin == "clear":
		return "library", call.Args[0]
	}
	return "", nil
}
