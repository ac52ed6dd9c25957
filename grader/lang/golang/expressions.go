package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// This file tells what little can be told of an expression without its type.

// maxNodes bounds the work of one answer, since declarations may form a cycle or
// name each other twice over.
const maxNodes = 100

// predeclared returns the name of one of Go's own identifiers, and "" for any other expression.
func (r *rewriter) predeclared(e ast.Expr) string {
	if name, ok := e.(*ast.Ident); ok && !r.scopes.declares(name) {
		return name.Name
	}
	return ""
}

// builtin returns "copy" for a call of copy and "int" for a conversion to int.
func (r *rewriter) builtin(e ast.Expr) string {
	if call, ok := e.(*ast.CallExpr); ok {
		return r.predeclared(call.Fun)
	}
	return ""
}

// root returns a for a.b[i][j:], and for other expressions the expression.
func root(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return root(e.X)
	case *ast.SliceExpr:
		return root(e.X)
	case *ast.SelectorExpr:
		return root(e.X)
	case *ast.StarExpr:
		return root(e.X)
	case *ast.ParenExpr:
		return root(e.X)
	}
	return e
}

// isVariable reports whether e is a variable or a part of one, and can be quoted
// and evaluated again without effect.
func (r *rewriter) isVariable(e ast.Expr) bool {
	if name, ok := root(e).(*ast.Ident); !ok || r.scopes.kind(name) != token.VAR || r.quote(e) == "" {
		return false
	}
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && r.builtin(call) != "len" {
			return false
		} else if unary, ok := node.(*ast.UnaryExpr); ok && unary.Op == token.ARROW {
			return false
		}
	}
	return true
}

var numeric = strings.Fields("bool byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 len cap")

// holdsNumbers reports whether a value or a type is plainly a number, or a slice
// or a map of them. It spares the compiler charges that would come to nothing.
func (r *rewriter) holdsNumbers(e ast.Expr) bool {
	for range maxNodes {
		switch node := e.(type) {
		case *ast.BasicLit:
			return node.Kind != token.STRING
		case *ast.Ident:
			if e = r.scopes.find(node).origin; e == nil {
				return slices.Contains(numeric, r.predeclared(node))
			}
		case *ast.BinaryExpr:
			if e = node.X; node.Op != token.ADD {
				return true
			}
		case *ast.CallExpr:
			if e = node.Fun; r.builtin(node) == "make" && len(node.Args) > 0 {
				e = node.Args[0]
			}
		case *ast.ArrayType:
			if e = node.Elt; node.Len != nil {
				return false
			}
		case *ast.MapType:
			e = node.Value
		case *ast.CompositeLit:
			e = node.Type
		case *ast.IndexExpr:
			e = node.X
		default:
			return false
		}
	}
	return false
}

// isFixed reports whether a number, or the length of a table, is the same for
// every input: it is made of constants and of variables that are set only once.
func (r *rewriter) isFixed(e ast.Expr) bool {
	seen := 0
	var fixed func(ast.Expr) bool
	fixed = func(e ast.Expr) bool {
		if seen++; seen > maxNodes {
			return false
		}
		switch e := e.(type) {
		case *ast.BasicLit:
			return true
		case *ast.Ident:
			in := r.scopes.find(e)
			return in.kind == token.CONST || in.kind == token.VAR && !r.reassigned()[in] && fixed(in.origin)
		case *ast.SelectorExpr:
			pkg, _ := r.member(e)
			return pkg == "math"
		case *ast.ParenExpr:
			return fixed(e.X)
		case *ast.BinaryExpr:
			return fixed(e.X) && fixed(e.Y)
		case *ast.CallExpr:
			name := r.builtin(e)
			return (name == "make" || slices.Contains(numeric, name)) && len(e.Args) > 0 && fixed(e.Args[len(e.Args)-1])
		case *ast.SliceExpr:
			return e.High == nil && fixed(e.X)
		case *ast.CompositeLit:
			return e.Type != nil && fixed(e.Type)
		case *ast.ArrayType:
			return e.Len != nil
		}
		return false
	}
	return fixed(e)
}

// reassigned returns the variables that can change after they are declared.
func (s *solution) reassigned() map[scope]bool {
	if s.changed != nil {
		return s.changed
	}
	s.changed = map[scope]bool{}
	for _, file := range s.trees() {
		for node := range ast.Preorder(file) {
			var targets []ast.Expr
			switch node := node.(type) {
			case *ast.AssignStmt:
				if node.Tok != token.DEFINE {
					targets = node.Lhs
				}
			case *ast.IncDecStmt:
				targets = []ast.Expr{node.X}
			case *ast.UnaryExpr:
				if node.Op == token.AND {
					targets = []ast.Expr{node.X}
				}
			}
			for _, target := range targets {
				if name, ok := target.(*ast.Ident); ok {
					s.changed[s.scopes.find(name)] = true
				}
			}
		}
	}
	return s.changed
}

// readsClock reports whether a value comes from the time or the process's id.
func (r *rewriter) readsClock(e ast.Expr) bool {
	seen := 0
	for pending := []ast.Expr{e}; len(pending) > 0; pending = pending[1:] {
		for node := range ast.Preorder(pending[0]) {
			if seen++; seen > maxNodes {
				return false
			}
			if pkg, name := r.member(node); pkg == "time" && name == "Now" || pkg == "os" && name == "Getpid" {
				return true
			}
			if name, ok := node.(*ast.Ident); ok && r.scopes.find(name).origin != nil {
				pending = append(pending, r.scopes.find(name).origin)
			}
		}
	}
	return false
}

func hasLargeArray(file *ast.File) bool {
	for node := range ast.Preorder(file) {
		if array, ok := node.(*ast.ArrayType); ok && isLargeArray(array) {
			return true
		}
	}
	return false
}

// isLargeArray reports whether an array type may have more than a few dozen items.
func isLargeArray(array *ast.ArrayType) bool {
	for items := int64(1); array != nil && array.Len != nil; array, _ = array.Elt.(*ast.ArrayType) {
		literal, ok := array.Len.(*ast.BasicLit)
		if !ok {
			_, counted := array.Len.(*ast.Ellipsis)
			return !counted
		}
		n, err := strconv.ParseInt(literal.Value, 0, 32)
		if items *= max(n, 2); err != nil || items > 40 {
			return true
		}
	}
	return false
}

// assigned returns what a statement assigns to, or counts up or down.
func assigned(statement ast.Stmt) []ast.Expr {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		return statement.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{statement.X}
	}
	return nil
}
