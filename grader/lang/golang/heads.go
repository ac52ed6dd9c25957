package golang

import (
	"bytes"
	"errors"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
)

// readHeads returns a spec's signature and types for a Go file: the last type that has a
// constructor and exported methods, or else its exported functions, or else all its functions.
func readHeads(source string) (signature, declarations string, err error) {
	set := token.NewFileSet()
	file, err := parser.ParseFile(set, "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", "", err
	}
	var functions []*ast.FuncDecl
	var specs []*ast.TypeSpec
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			node.Body, functions = nil, append(functions, node)
			return false
		case *ast.TypeSpec:
			specs = append(specs, node)
		}
		return true
	})
	functions, class := chooseFunctions(functions)
	if len(functions) == 0 {
		return "", "", errors.New("it has no function other than main")
	}
	used := map[string]bool{class: true}
	var heads, typeLines []string
	for _, function := range functions {
		heads = append(heads, strings.TrimPrefix(printNode(set, function), "func "))
		markTypes(function.Type, specs, used)
	}
	for _, spec := range specs {
		if used[spec.Name.Name] && spec.Name.Name != class {
			typeLines = append(typeLines, "type "+printNode(set, spec))
		}
	}
	return strings.Join(heads, "\n"), strings.Join(typeLines, "\n"), nil
}

func printNode(set *token.FileSet, node ast.Node) string {
	var out bytes.Buffer
	_ = format.Node(&out, set, node) // it was parsed, and a buffer takes anything
	return out.String()
}

func chooseFunctions(all []*ast.FuncDecl) (chosen []*ast.FuncDecl, class string) {
	plain := lists.Filter(all, func(f *ast.FuncDecl) bool { return f.Recv == nil && f.Name.Name != "main" && f.Name.Name != "init" })
	for _, constructor := range slices.Backward(plain) {
		class = firstTypeName(constructor.Type.Results)
		methods := lists.Filter(all, func(f *ast.FuncDecl) bool {
			return f.Recv != nil && f.Name.IsExported() && firstTypeName(f.Recv) == class
		})
		if name := constructor.Name.Name; len(methods) > 0 && (strings.HasPrefix(name, "New") || name == "Constructor") {
			return append([]*ast.FuncDecl{constructor}, methods...), class
		}
	}
	if exported := lists.Filter(all, func(f *ast.FuncDecl) bool { return f.Recv == nil && f.Name.IsExported() }); len(exported) > 0 {
		return exported, ""
	}
	return plain, ""
}

// firstTypeName returns T where a list starts with a T or a *T.
func firstTypeName(list *ast.FieldList) string {
	if list.NumFields() == 0 {
		return ""
	}
	return strings.TrimPrefix(types.ExprString(list.List[0].Type), "*")
}

// markTypes notes the declared types that a type needs.
func markTypes(expr ast.Expr, specs []*ast.TypeSpec, used map[string]bool) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field: // whose names are not those of types
			markTypes(node.Type, specs, used)
			return false
		case *ast.Ident:
			if i := slices.IndexFunc(specs, func(s *ast.TypeSpec) bool { return s.Name.Name == node.Name }); i >= 0 && !used[node.Name] {
				used[node.Name] = true
				markTypes(specs[i].Type, specs, used)
			}
		}
		return true
	})
}
