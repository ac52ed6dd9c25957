package golang

import (
	"context"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/internal/cache"
)

// Tests take longer to compile than most solutions, and do not change between saves or
// students. Where all that they know of a solution is functions of built-in types, they are
// compiled once, against those functions' heads, and the linker joins them to the bodies.

const (
	// Go initialises packages in the order of their paths, as far as imports allow. So the
	// solution is ready before testedPath is, although that does not import it.
	bodiesPath = "solution"
	driverPath = "driver"
)

// compileApart returns the archives of a program that does what the usual build would.
func (b *builder) compileApart(ctx context.Context, t *toolchain, s *solution, m *testMain, heads string) (map[string][]byte, error) {
	bodies, err := b.compile(ctx, t, unit{path: bodiesPath, files: s.texts(m.pkg)})
	if err != nil {
		return nil, err
	}
	units := m.units(map[string]string{glueFile: heads}, driverPath)
	key := cache.Key("go tests", t.digest, units)
	for i, u := range units {
		units[i].cacheKey = cache.Key(key, u.path)
	}
	archives, err := b.compileInTurn(ctx, t, units)
	if err != nil {
		return nil, err
	}
	archives[bodiesPath] = bodies
	main := fmt.Sprintf("package main\nimport (_ %q; %q)\nfunc main() { driver.Main() }\n", bodiesPath, driverPath)
	archives["main"], err = b.compile(ctx, t, unit{path: "main", files: map[string]string{glueFile: main}, imports: archives})
	return archives, err
}

// headsFor returns a file that declares all that the tests use of the solution, and
// reports whether they could not tell that from the solution itself.
func (s *solution) headsFor(m *testMain) (source string, ok bool) {
	used := map[string]bool{}
	for _, file := range m.trees {
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.Ident); ok {
				used[name.Name] = true
			}
		}
	}
	// An init function would run before the tests' variables have their values, and not after.
	// What is passed to a function of unknown body goes on the heap, which tests can count.
	if s.declaration("init") != nil || used["AllocsPerRun"] || used["AllocsPerOp"] || used["AllocedBytesPerOp"] || used["ReadMemStats"] || s.hasPrivateMethod(used) {
		return "", false
	}
	source = fmt.Sprintf("package %s\nimport _ \"unsafe\"\n", m.pkg)
	for _, name := range slices.Sorted(maps.Keys(s.declared)) {
		if !used[name] {
			continue
		}
		function, isFunction := s.declaration(name).(*ast.FuncDecl)
		if !isFunction || function.Body == nil || !s.isBuiltIn(function.Type) {
			return "", false
		}
		source += fmt.Sprintf("//go:linkname %s %s.%[1]s\nfunc %[1]s(%[3]s) (%s)\n", name, bodiesPath, typesOf(function.Type.Params), typesOf(function.Type.Results))
	}
	return source, true
}

// hasPrivateMethod reports whether the solution has an unexported method of one of the
// names. Only an interface of its own package can ask for that.
func (s *solution) hasPrivateMethod(names map[string]bool) bool {
	return slices.ContainsFunc(s.trees(), func(file *ast.File) bool {
		return slices.ContainsFunc(file.Decls, func(declaration ast.Decl) bool {
			method, ok := declaration.(*ast.FuncDecl)
			return ok && method.Recv != nil && !method.Name.IsExported() && names[method.Name.Name]
		})
	})
}

// isBuiltIn reports whether a type means the same in every package. That rules out any, which
// can hold a struct whose fields are its package's own.
func (s *solution) isBuiltIn(typ ast.Expr) bool {
	all := func(list *ast.FieldList) bool {
		return !slices.ContainsFunc(fieldsOf(list), func(field *ast.Field) bool { return !s.isBuiltIn(field.Type) })
	}
	switch typ := typ.(type) {
	case *ast.Ident:
		return typ.Name != "any" && types.Universe.Lookup(typ.Name) != nil && s.declaration(typ.Name) == nil
	case *ast.ArrayType:
		_, literal := typ.Len.(*ast.BasicLit)
		return (typ.Len == nil || literal) && s.isBuiltIn(typ.Elt)
	case *ast.MapType:
		return s.isBuiltIn(typ.Key) && s.isBuiltIn(typ.Value)
	case *ast.StarExpr:
		return s.isBuiltIn(typ.X)
	case *ast.Ellipsis:
		return s.isBuiltIn(typ.Elt)
	case *ast.FuncType:
		return typ.TypeParams == nil && all(typ.Params) && all(typ.Results)
	}
	return false
}

// typesOf leaves out the names of parameters, in which students differ.
func typesOf(list *ast.FieldList) string {
	var all []string
	for _, field := range fieldsOf(list) {
		all = append(all, slices.Repeat([]string{types.ExprString(field.Type)}, max(1, len(field.Names)))...)
	}
	return strings.Join(all, ", ")
}
