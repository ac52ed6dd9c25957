package golang

import (
	"go/ast"
	"go/token"
	"iter"
	"path"
	"slices"
	"strings"
)

// This file finds what a name refers to. It does not use go/types, which would
// run on students' code inside etude and without limits: thirty lines of nested
// struct types or string constants take it minutes or gigabytes.

// topLevel yields the names that a file declares in its package, each with its
// *ast.FuncDecl, *ast.TypeSpec or *ast.ValueSpec.
func topLevel(file *ast.File) iter.Seq2[string, ast.Node] {
	return func(yield func(string, ast.Node) bool) {
		more := true
		declare := func(node ast.Node, names ...*ast.Ident) {
			for _, name := range names {
				more = more && (name.Name == "_" || yield(name.Name, node))
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if node.Recv == nil {
					declare(node, node.Name)
				}
			case *ast.TypeSpec:
				declare(node, node.Name)
			case *ast.ValueSpec:
				declare(node, node.Names...)
			}
			return false
		})
	}
}

// A scope is the part of a file in which a declaration can be named.
type scope struct {
	from, to token.Pos
	kind     token.Token // VAR, CONST, TYPE or FUNC
	origin   ast.Expr    // a variable's first value or else its type; may be nil
}

// scopes holds the scopes of each declared name, outer ones first.
type scopes map[string][]scope

// findScopes looks at the files of one package, which share a token.FileSet.
func findScopes(files ...*ast.File) scopes {
	found := scopes{}
	whole := scope{from: files[0].FileStart, to: files[len(files)-1].FileEnd}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
			found.add(node, parents, whole)
			return true
		})
	}
	for _, list := range found {
		slices.SortStableFunc(list, func(a, b scope) int { return int(a.from - b.from) })
	}
	return found
}

func (s scopes) add(node ast.Node, parents []ast.Node, whole scope) {
	// restOfBlock is the scope of what is declared at a position.
	restOfBlock := func(at token.Pos, kind token.Token) scope {
		for _, parent := range slices.Backward(parents) {
			switch parent.(type) {
			case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause, *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
				return scope{from: at, to: parent.End(), kind: kind}
			}
		}
		return scope{from: whole.from, to: whole.to, kind: kind}
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE {
			declare(s, restOfBlock(node.End(), token.VAR), node.Rhs, node.Lhs...)
		}
	case *ast.RangeStmt:
		if node.Tok == token.DEFINE {
			item := &ast.IndexExpr{X: node.X, Index: node.X} // the index only has to be there
			declare(s, scope{from: node.Body.Pos(), to: node.End(), kind: token.VAR}, []ast.Expr{nil, item}, node.Key, node.Value)
		}
	case *ast.ValueSpec:
		in := restOfBlock(node.End(), parents[len(parents)-1].(*ast.GenDecl).Tok)
		in.origin = node.Type
		declare(s, in, node.Values, node.Names...)
	case *ast.TypeSpec:
		declare(s, restOfBlock(node.Pos(), token.TYPE), nil, node.Name)
		s.addFields(node, token.TYPE, node.TypeParams)
	case *ast.FuncLit:
		s.addFields(node.Body, token.VAR, node.Type.Params, node.Type.Results)
	case *ast.FuncDecl:
		if node.Recv == nil {
			declare(s, restOfBlock(node.Pos(), token.FUNC), nil, node.Name)
		}
		s.addFields(node, token.TYPE, node.Type.TypeParams)
		if node.Body != nil {
			s.addFields(node.Body, token.VAR, node.Recv, node.Type.Params, node.Type.Results)
		}
	}
}

func (s scopes) addFields(within ast.Node, kind token.Token, lists ...*ast.FieldList) {
	for _, list := range lists {
		for _, field := range fieldsOf(list) {
			declare(s, scope{within.Pos(), within.End(), kind, field.Type}, nil, field.Names...)
		}
	}
}

func declare[E ast.Expr](s scopes, in scope, values []ast.Expr, names ...E) {
	for i, name := range names {
		if len(values) == len(names) {
			in.origin = values[i]
		}
		if name, ok := any(name).(*ast.Ident); ok {
			s[name.Name] = append(s[name.Name], in)
		}
	}
}

// kind returns VAR, CONST, TYPE or FUNC for a use of a name that the solution
// declares, and ILLEGAL for one that is imported, predeclared or undefined.
func (s scopes) kind(name *ast.Ident) token.Token { return s.find(name).kind }

func (s scopes) find(name *ast.Ident) scope {
	for _, in := range slices.Backward(s[name.Name]) {
		if in.from <= name.Pos() && name.Pos() < in.to {
			return in
		}
	}
	return scope{}
}

// declares reports whether a use of a name means one of the solution's own.
func (s scopes) declares(name *ast.Ident) bool { return s.kind(name) != token.ILLEGAL }

// plainNames yields a file's identifiers but those that name its package, a
// field or a method. A key of a literal counts as a field if one has its name.
func plainNames(file *ast.File, fields map[string]bool) iter.Seq[*ast.Ident] {
	return func(yield func(*ast.Ident) bool) {
		more := true
		ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
			name, ok := node.(*ast.Ident)
			if !ok || name == file.Name || declaresMember(name, parents) {
				return more
			}
			switch parent := parents[len(parents)-1].(type) {
			case *ast.SelectorExpr:
				ok = parent.Sel != name
			case *ast.KeyValueExpr:
				ok = parent.Key != name || !fields[name.Name]
			}
			more = more && (!ok || yield(name))
			return more
		})
	}
}

func declaresMember(name *ast.Ident, parents []ast.Node) bool {
	switch parent := parents[len(parents)-1].(type) {
	case *ast.FuncDecl:
		return parent.Recv != nil
	case *ast.Field:
		switch parents[len(parents)-3].(type) {
		case *ast.StructType, *ast.InterfaceType:
			return parent.Type != name
		}
	}
	return false
}

// memberNames returns the names of the fields and methods that files declare.
func memberNames(files ...*ast.File) map[string]bool {
	members := map[string]bool{}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && declaresMember(name, parents) {
				members[name.Name] = true
			}
			return true
		})
	}
	return members
}

// importName returns the name by which a file knows a standard package.
func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(strings.TrimSuffix(importPath(spec), "/v2"))
}
