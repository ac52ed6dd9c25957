package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// hasPlainGlobals reports whether setting up the solution's variables can neither
// fail, print, nor take time or memory worth counting.
func (s *solution) hasPlainGlobals() bool {
	seen := map[ast.Node]bool{}
	return !slices.ContainsFunc(s.file.Decls, func(declaration ast.Decl) bool {
		group, ok := declaration.(*ast.GenDecl)
		return ok && group.Tok == token.VAR && !s.isPlain(group, seen)
	})
}

// isPlain reports whether a declaration is made of small literals alone.
func (s *solution) isPlain(root ast.Node, seen map[ast.Node]bool) bool {
	if seen[root] {
		return true
	}
	seen[root] = true
	for node := range ast.Preorder(root) {
		if !s.isPlainNode(node, seen) {
			return false
		}
	}
	return true
}

func (s *solution) isPlainNode(node ast.Node, seen map[ast.Node]bool) bool {
	switch node := node.(type) {
	case *ast.GenDecl, *ast.ValueSpec, *ast.TypeSpec, *ast.BasicLit, *ast.StructType, *ast.FieldList, *ast.Field,
		*ast.CommentGroup, *ast.Comment, *ast.KeyValueExpr, *ast.SelectorExpr:
		return true
	case *ast.Ident:
		declared, isType := s.declaration(node.Name).(*ast.TypeSpec)
		return !isType || s.isPlain(declared, seen)
	case *ast.UnaryExpr:
		return node.Op == token.SUB
	case *ast.MapType:
		return true
	case *ast.ArrayType:
		length, literal := node.Len.(*ast.BasicLit)
		return node.Len == nil || literal && len(length.Value) == 1 && s.arrayDepth(node) <= 3
	case *ast.CompositeLit:
		// A key can make a slice huge, or fail to hash in a map.
		return !slices.ContainsFunc(node.Elts, func(element ast.Expr) bool {
			pair, keyed := element.(*ast.KeyValueExpr)
			if !keyed {
				return false
			}
			_, isMap := node.Type.(*ast.MapType)
			_, literal := pair.Key.(*ast.BasicLit)
			return !isMap || !literal
		})
	case *ast.CallExpr:
		pkg, name := s.member(node.Fun)
		isMake := types.ExprString(node.Fun) == "make" && s.declaration("make") == nil
		return len(node.Args) == 1 && (isMake || pkg == "errors" && name == "New")
	}
	return false
}

// arrayDepth counts an element type that is not predeclared as too deep to tell.
func (s *solution) arrayDepth(t ast.Expr) int {
	switch t := t.(type) {
	case *ast.ArrayType:
		return 1 + s.arrayDepth(t.Elt)
	case *ast.Ident:
		if !s.scopes.declares(t) {
			return 0
		}
	}
	return 100
}

// isStateless reports whether nothing of a call can outlive it: the source has
// no variable outside its functions, and starts no goroutine.
func (s *solution) isStateless() bool {
	for node := range ast.Preorder(s.file) {
		if _, starts := node.(*ast.GoStmt); starts {
			return false
		}
	}
	return !slices.ContainsFunc(s.file.Decls, func(declaration ast.Decl) bool {
		group, ok := declaration.(*ast.GenDecl)
		return ok && group.Tok == token.VAR
	})
}
