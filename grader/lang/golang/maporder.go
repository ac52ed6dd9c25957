package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// mayLoopOverMap reports whether a solution's files can notice the order of a map. Most
// maps are only looked things up in.
func mayLoopOverMap(texts []string) bool {
	set, info := token.NewFileSet(), &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	var files []*ast.File
	for _, text := range texts {
		file, err := parser.ParseFile(set, "", text, parser.SkipObjectResolution)
		if err != nil || strings.Contains(text, `"maps"`) || strings.Contains(text, `"reflect"`) {
			return true
		}
		files = append(files, file)
	}
	// Imports are left unresolved, and so what comes of them has no type.
	_, _ = (&types.Config{Error: func(error) {}}).Check("", set, files, info)
	return slices.ContainsFunc(files, func(file *ast.File) bool {
		for node := range ast.Preorder(file) {
			if loop, ok := node.(*ast.RangeStmt); ok && mayBeMap(info.TypeOf(loop.X)) {
				return true
			}
		}
		return false
	})
}

func mayBeMap(t types.Type) bool {
	if t == nil {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Map, *types.Interface: // the latter is a type parameter
		return true
	case *types.Basic:
		return t.Kind() == types.Invalid
	}
	return false
}
