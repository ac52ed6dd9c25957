package golang

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
)

// trace makes the solution report what its view shows: its reads of a maze, its
// changes to a board, or its calls and lines.
func (r *rewriter) trace() {
	switch {
	case r.Trace.Maze:
		r.traceLooks()
	case r.Trace.Cells > 0:
		r.traceBoard()
	default:
		r.functions(r.traceCalls)
		if !isHuge(r.file) {
			r.functions(r.traceLines)
		}
	}
}

// variables returns the names that a list declares, each after a comma.
func variables(list *ast.FieldList) (names string) {
	for _, field := range fieldsOf(list) {
		for _, name := range field.Names {
			if name.Name != "_" {
				names += ", " + name.Name
			}
		}
	}
	return names
}

func (r *rewriter) traceCalls(f function) {
	r.insert(f.body.Lbrace+1, fmt.Sprintf("%[1]s := %s.Enter(%q, %d%s%s);defer %[2]s.Leave(%[1]s%[7]s);", r.prefix+"call",
		r.use("trace"), f.name, r.traceLine(f.Pos()), cmp.Or(variables(f.receiver), ", nil"), variables(f.Params), r.nameResults(f.Results)))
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

// traceBoard offers the arguments of each call, and each variable that is stored
// into, as the board.
func (r *rewriter) traceBoard() {
	r.functions(func(f function) {
		r.insert(f.body.Lbrace+1, fmt.Sprintf("%s.Store(%d%s);", r.use("trace"), r.traceLine(f.Pos()), variables(f.Params)))
	})
	for node := range ast.Preorder(r.file) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			r.traceStores(node.List)
		case *ast.CaseClause:
			r.traceStores(node.Body)
		}
	}
}

func (r *rewriter) traceStores(statements []ast.Stmt) {
	for _, statement := range statements {
		for _, target := range assigned(statement) {
			variable := indexed(target)
			if _, throughPointer := target.(*ast.StarExpr); variable != "" || throughPointer {
				r.insert(statement.End(), fmt.Sprintf(";%s.Store(%d, %s)", r.use("trace"), r.traceLine(statement.Pos()), cmp.Or(variable, "nil")))
			}
		}
	}
}

// traceLooks passes both indexes of each read of the form m[i][j] through the harness.
func (r *rewriter) traceLooks() {
	stored := map[ast.Expr]bool{}
	for node := range ast.Preorder(r.file) {
		if assignment, ok := node.(*ast.AssignStmt); ok {
			for _, target := range assignment.Lhs {
				stored[target] = true
			}
		}
		cell, ok := node.(*ast.IndexExpr)
		if !ok || stored[cell] {
			continue
		}
		if row, ok := cell.X.(*ast.IndexExpr); ok && indexed(row) == types.ExprString(row.X) && r.varies(row.Index) && r.varies(cell.Index) {
			r.insert(row.Index.Pos(), fmt.Sprintf("%s.Row(%s, ", r.use("trace"), indexed(row)))
			r.insert(row.Index.End(), ")")
			r.insert(cell.Index.Pos(), fmt.Sprintf("%s.Column(%d, ", r.use("trace"), r.traceLine(cell.Pos())))
			r.insert(cell.Index.End(), ")")
		}
	}
}

// varies reports whether an expression holds a variable. A constant may have no
// type, and would get the wrong one as an argument.
func (r *rewriter) varies(expression ast.Expr) bool {
	for node := range ast.Preorder(expression) {
		if name, ok := node.(*ast.Ident); ok && r.scopes.kind(name) == token.VAR {
			return true
		}
	}
	return false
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

func (f *sourceFile) traceLine(at token.Pos) int { return f.LinesBefore(f.Name) + f.line(at) }
