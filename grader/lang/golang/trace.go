package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// trace makes each function report its calls and, where there is a board, each
// assignment to an element report the whole variable.
func (r *rewriter) trace() {
	names := map[ast.Node]string{} // of function literals, by what they are assigned to
	for node := range ast.Preorder(r.file) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for i := range min(len(node.Lhs), len(node.Rhs)) {
				names[node.Rhs[i]] = types.ExprString(node.Lhs[i])
			}
		case *ast.ValueSpec:
			for i := range min(len(node.Names), len(node.Values)) {
				names[node.Values[i]] = node.Names[i].Name
			}
		case *ast.FuncDecl:
			r.traceCalls(node.Name.Name, node.Recv, node.Type, node.Body)
		case *ast.FuncLit:
			name, ok := names[node]
			if !ok {
				name = "func"
			}
			r.traceCalls(name, nil, node.Type, node.Body)
		case *ast.BlockStmt:
			r.traceStores(node.List)
		case *ast.CaseClause:
			r.traceStores(node.Body)
		}
	}
}

func (r *rewriter) traceCalls(name string, receiver *ast.FieldList, t *ast.FuncType, body *ast.BlockStmt) {
	if body == nil {
		return
	}
	var args strings.Builder
	for _, list := range []*ast.FieldList{receiver, t.Params} {
		for _, field := range fieldsOf(list) {
			for _, param := range field.Names {
				if param.Name != "_" {
					args.WriteString(", " + param.Name)
				}
			}
		}
	}
	r.insert(body.Lbrace+1, fmt.Sprintf("defer %[1]s.Leave(%[1]s.Enter(%q, %d%s)%s);",
		r.use("trace"), name, r.line(t.Pos()), args.String(), r.nameResults(t.Results)))
}

func fieldsOf(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List
}

// nameResults gives each result a name, so that a deferred call can see it, and
// returns their addresses as further arguments.
func (r *rewriter) nameResults(results *ast.FieldList) (addresses string) {
	for _, field := range fieldsOf(results) {
		if len(field.Names) == 0 {
			name := fmt.Sprint(r.prefix, "r", field.Pos())
			addresses += ", &" + name
			if !results.Opening.IsValid() {
				name = "(" + name
				r.insert(field.End(), ")")
			}
			r.insert(field.Pos(), name+" ")
		}
		for _, given := range field.Names {
			name := given.Name
			if name == "_" {
				name = fmt.Sprint(r.prefix, "r", given.Pos())
				r.edits = append(r.edits, edit{given.Pos(), given.End(), name})
			}
			addresses += ", &" + name
		}
	}
	return addresses
}

func (r *rewriter) traceStores(statements []ast.Stmt) {
	for _, statement := range statements {
		var target ast.Expr
		switch statement := statement.(type) {
		case *ast.AssignStmt:
			if statement.Tok != token.DEFINE {
				target = statement.Lhs[0]
			}
		case *ast.IncDecStmt:
			target = statement.X
		}
		if variable := indexed(target); variable != "" && r.Cells > 0 {
			r.insert(statement.End(), fmt.Sprintf(";%s.Store(%q, %d, %[2]s)", r.use("trace"), variable, r.line(statement.Pos())))
		}
	}
}

// indexed returns "s.board" for s.board[i][j], and "" for anything that is not
// an element of a variable that can be named again without effect.
func indexed(target ast.Expr) string {
	element, ok := target.(*ast.IndexExpr)
	if !ok {
		return ""
	}
	if inner := indexed(element.X); inner != "" {
		return inner
	}
	for node := range ast.Preorder(element.X) {
		switch node.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.ParenExpr, *ast.StarExpr:
		default:
			return ""
		}
	}
	return types.ExprString(element.X)
}
