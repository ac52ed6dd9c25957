package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// maxVariables bounds what each statement passes to the harness.
const maxVariables = 24

// A lineTracer makes one function tell its trace.Call of each statement that it runs.
type lineTracer struct {
	*rewriter
	call     string   // the variable that holds the trace.Call
	receiver string   // whose fields are reported one by one
	names    []string // that the function mentions
	skipped  map[ast.Expr]bool
}

func (r *rewriter) traceLines(f function) {
	t := lineTracer{rewriter: r, call: r.prefix + "call", receiver: strings.TrimPrefix(variables(f.receiver), ", "), skipped: map[ast.Expr]bool{}}
	t.names = strings.Split(variables(f.receiver)+variables(f.Params), ", ")[1:]
	ast.Inspect(f.body, t.noteNames)
	ast.Inspect(f.body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			t.statements(node.List)
		case *ast.CaseClause:
			t.statements(node.Body)
		case *ast.CommClause:
			t.statements(node.Body)
		case *ast.IfStmt:
			if next, ok := node.Else.(*ast.IfStmt); ok {
				t.condition(next.Cond)
			}
		case *ast.ForStmt:
			t.loop(node, node.Cond, node.Body, "while")
		case *ast.RangeStmt:
			t.loop(node, nil, node.Body, "turn")
		case *ast.IndexExpr:
			if base, keys := t.item(node); base != nil {
				t.edits = append(t.edits, edit{base.Pos(), base.End(), fmt.Sprintf("(*%s.Get(%s, %s))", t.use("trace"), t.call, keys)})
			}
		}
		_, isLiteral := node.(*ast.FuncLit) // which has its own turn
		return !isLiteral
	})
}

func (t *lineTracer) noteNames(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		ast.Inspect(node.X, t.noteNames)
		return false
	case *ast.Ident:
		if node.Name != "_" && len(t.scopes[node.Name]) > 0 && !slices.Contains(t.names, node.Name) {
			t.names = append(t.names, node.Name)
		}
	}
	return true
}

// reach returns an expression, worth 0, that reports the line of a node, the
// variables that are in scope at a position, and the work that the node asks for.
// The changes of late variables are left for the next report.
func (t *lineTracer) reach(node ast.Node, at token.Pos, late ...string) string {
	var names []string
	addresses := ""
	for _, name := range t.names {
		if len(names) < maxVariables && t.scopes.kind(&ast.Ident{NamePos: at, Name: name}) == token.VAR {
			if addresses += ", &" + name; name == t.receiver {
				name += "."
			} else if slices.Contains(late, name) {
				name += "+"
			}
			names = append(names, name)
		}
	}
	work := t.workOf(node)
	returns := "!=" // true and false can be redeclared
	if _, ok := node.(*ast.ReturnStmt); ok {
		returns = "=="
	}
	return fmt.Sprintf("%s.Reach(%d, 0 %s 0, %q, %q, %q, %q%s)", t.call, t.traceLine(node.Pos()), returns, work.kind, work.text, work.operand, strings.Join(names, " "), addresses)
}

func (t *lineTracer) statements(list []ast.Stmt) {
	for _, statement := range list {
		switch statement := statement.(type) {
		case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt, *ast.BlockStmt:
			continue
		case *ast.ForStmt:
			if statement.Init == nil {
				continue
			}
		}
		t.insert(statement.Pos(), t.reach(statement, statement.Pos())+";")
		for _, target := range assigned(statement) {
			// The keys are taken first, since the statement may change them.
			if base, keys := t.item(target); base != nil {
				t.insert(statement.Pos(), fmt.Sprintf("%s.WillPut(%s);", t.call, keys))
				t.insert(statement.End(), fmt.Sprintf(";%s.Put()", t.call))
			}
		}
	}
}

func (t *lineTracer) condition(e ast.Expr, late ...string) {
	t.wrap(e, t.reach(e, e.Pos(), late...)+" == 0 && (", ")")
}

// stepped returns the variables that a loop's post statement sets. It runs just before
// the condition is reported, and its work would seem to be that of the body's last line.
func stepped(loop ast.Stmt) (names []string) {
	if loop, ok := loop.(*ast.ForStmt); ok && len(loop.Body.List) > 0 { // or there is no next report
		for _, target := range assigned(loop.Post) {
			names = append(names, types.ExprString(target))
		}
	}
	return names
}

func (t *lineTracer) loop(loop ast.Stmt, condition ast.Expr, body *ast.BlockStmt, work string) {
	if condition != nil {
		t.condition(condition, stepped(loop)...)
	} else {
		t.insert(body.Lbrace+1, t.reach(&ast.EmptyStmt{Semicolon: loop.Pos()}, body.Lbrace)+";")
	}
	t.insert(body.Lbrace+1, fmt.Sprintf("%s.Turn(%q);", t.call, work))
}

// item takes an expression such as s.table[i][j] apart, once. It returns the variable, and its name, its
// address and the keys as arguments; or nil unless they can be evaluated again without effect.
func (t *lineTracer) item(e ast.Expr) (base ast.Expr, arguments string) {
	name, pure := indexed(e), !t.skipped[e]
	for base = e; ; {
		index, ok := base.(*ast.IndexExpr)
		if !ok {
			break
		}
		t.skipped[index], pure = true, pure && t.isPure(index.Index)
		base, arguments = index.X, ", "+t.quote(index.Index)+arguments
	}
	if !pure || name != types.ExprString(base) || !t.isVariable(base) {
		return nil, ""
	}
	return base, fmt.Sprintf("%q, &%s%s", name, name, arguments)
}

func (t *lineTracer) isPure(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if name := t.builtin(node); !slices.Contains(numeric, name) && name != "min" && name != "max" {
				return false
			}
		case *ast.UnaryExpr:
			if node.Op == token.ARROW || node.Op == token.AND {
				return false
			}
		case *ast.FuncLit:
			return false
		}
	}
	return t.quote(e) != ""
}
