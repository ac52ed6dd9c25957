package golang

import (
	"go/ast"
	"slices"

	"example.com/etude/grader/lang"
)

// mayLoopOverMap reports whether a solution's files can notice the order of a map. Most
// maps are only looked things up in.
func mayLoopOverMap(texts []string) bool {
	var source lang.Source
	for _, text := range texts {
		source.Files = append(source.Files, lang.File{Text: text})
	}
	s, faults := read(source)
	if faults != nil || slices.Contains(s.imports, "maps") || slices.Contains(s.imports, "reflect") {
		return true
	}
	scopes := findScopes(s.trees()...)
	return slices.ContainsFunc(s.trees(), func(file *ast.File) bool {
		for node := range ast.Preorder(file) {
			if loop, ok := node.(*ast.RangeStmt); ok {
				switch scopes.plainType(loop.X, 0).(type) {
				case nil, *ast.MapType:
					return true
				}
			}
		}
		return false
	})
}

// plainType returns the type of a value where the source spells that out, or nil. A number
// or a string gives any expression of its sort.
func (s scopes) plainType(e ast.Expr, depth int) ast.Expr {
	const maxDepth = 20
	if depth++; depth > maxDepth {
		return nil
	}
	switch e := e.(type) {
	case *ast.ArrayType, *ast.MapType, *ast.Ellipsis, *ast.BasicLit, *ast.BinaryExpr:
		return e
	case *ast.CompositeLit:
		return s.plainType(e.Type, depth)
	case *ast.SliceExpr:
		return s.plainType(e.X, depth)
	case *ast.Ident:
		if s.declares(e) {
			return s.plainType(s.find(e).origin, depth)
		} else if slices.Contains([]string{"int", "string", "len"}, e.Name) {
			return e
		}
	case *ast.CallExpr:
		if name, ok := e.Fun.(*ast.Ident); ok && name.Name == "make" && !s.declares(name) && len(e.Args) > 0 {
			return s.plainType(e.Args[0], depth)
		}
		return s.plainType(e.Fun, depth)
	case *ast.IndexExpr:
		switch of := s.plainType(e.X, depth).(type) {
		case *ast.ArrayType:
			return s.plainType(of.Elt, depth)
		case *ast.MapType:
			return s.plainType(of.Value, depth)
		}
	}
	return nil
}
