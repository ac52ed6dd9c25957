package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// hasPlainGlobals reports whether setting up the file's variables can neither
// fail, print, nor take time or memory worth counting.
func (f *sourceFile) hasPlainGlobals() bool {
	seen := map[ast.Node]bool{}
	return !slices.ContainsFunc(f.file.Decls, func(declaration ast.Decl) bool {
		return declaresVariables(declaration) && !f.isPlain(declaration, seen)
	})
}

// isPlain reports whether a declaration is made of small literals alone.
func (f *sourceFile) isPlain(root ast.Node, seen map[ast.Node]bool) bool {
	if seen[root] {
		return true
	}
	seen[root] = true
	for node := range ast.Preorder(root) {
		if !f.isPlainNode(node, seen) {
			return false
		}
	}
	return true
}

func (f *sourceFile) isPlainNode(node ast.Node, seen map[ast.Node]bool) bool {
	switch node := node.(type) {
	case *ast.GenDecl, *ast.ValueSpec, *ast.TypeSpec, *ast.BasicLit, *ast.StructType, *ast.FieldList, *ast.Field,
		*ast.CommentGroup, *ast.Comment, *ast.KeyValueExpr, *ast.SelectorExpr:
		return true
	case *ast.Ident:
		declared, isType := f.declaration(node.Name).(*ast.TypeSpec)
		return !isType || f.isPlain(declared, seen)
	case *ast.UnaryExpr:
		return node.Op == token.SUB
	case *ast.MapType:
		return true
	case *ast.ArrayType:
		length, literal := node.Len.(*ast.BasicLit)
		return node.Len == nil || literal && len(length.Value) == 1 && f.arrayDepth(node) <= 3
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
		pkg, name := f.member(node.Fun)
		isMake := types.ExprString(node.Fun) == "make" && f.declaration("make") == nil
		return len(node.Args) == 1 && (isMake || pkg == "errors" && name == "New")
	}
	return false
}

// arrayDepth counts an element type that is not predeclared as too deep to tell.
func (f *sourceFile) arrayDepth(t ast.Expr) int {
	switch t := t.(type) {
	case *ast.ArrayType:
		return 1 + f.arrayDepth(t.Elt)
	case *ast.Ident:
		if !f.scopes.declares(t) {
			return 0
		}
	}
	return 100
}
