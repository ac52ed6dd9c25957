package golang

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
)

// Tests share a package with the solution, whose author cannot know the names in
// hidden ones. Where both have a name, the tests' gets a suffix.

// clashes are the names of one package of tests that need the suffix.
type clashes struct {
	declared map[string]bool // at the top level
	members  map[string]bool // of embedded fields, and of methods on the solution's types
	fields   map[string]bool // all that could be the key of a struct literal
}

func (s *solution) findClashes(tests []*ast.File) clashes {
	c := clashes{map[string]bool{}, map[string]bool{}, memberNames(slices.Concat(tests, s.trees())...)}
	for _, file := range tests {
		for name := range topLevel(file) {
			c.declared[name] = name != "init" && s.needs(name)
		}
	}
	for _, file := range tests {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.StructType:
				for _, field := range node.Fields.List {
					if name := typeName(field.Type); field.Names == nil && c.declared[name] {
						c.members[name] = true
					}
				}
			case *ast.FuncDecl:
				if on := receiverName(node); !c.declared[on] && s.hasMember(on, node.Name.Name) {
					c.members[node.Name.Name] = true
				}
			}
		}
	}
	return c
}

// needs reports whether the solution would mean something else, or not compile,
// if its package had a further declaration of the name.
func (s *solution) needs(name string) bool {
	return s.declaration(name) != nil || types.Universe.Lookup(name) != nil || slices.ContainsFunc(s.files, func(f *sourceFile) bool {
		return slices.ContainsFunc(f.file.Imports, func(spec *ast.ImportSpec) bool {
			return importName(spec) == name || importName(spec) == "." && ast.IsExported(name)
		})
	})
}

// hasMember reports whether one of the solution's types has a field or a method.
func (s *solution) hasMember(typ, member string) bool {
	declared, ok := s.declaration(typ).(*ast.TypeSpec)
	if !ok {
		return false
	}
	if fields, ok := declared.Type.(*ast.StructType); ok && slices.ContainsFunc(fields.Fields.List, func(field *ast.Field) bool {
		return slices.ContainsFunc(field.Names, func(name *ast.Ident) bool { return name.Name == member })
	}) {
		return true
	}
	return slices.ContainsFunc(s.files, func(f *sourceFile) bool {
		return slices.ContainsFunc(f.file.Decls, func(declaration ast.Decl) bool {
			method, ok := declaration.(*ast.FuncDecl)
			return ok && method.Name.Name == member && receiverName(method) == typ
		})
	})
}

func receiverName(function *ast.FuncDecl) string {
	if function.Recv.NumFields() == 0 {
		return ""
	}
	return typeName(function.Recv.List[0].Type)
}

// typeName returns "T" for T, *T and T[K].
func typeName(typ ast.Expr) string {
	for node := range ast.Preorder(typ) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// avoid returns the edits that take the clashes out of a test file. Those of its
// imports matter only in the solution's own package.
func (s *solution) avoid(c clashes, test *ast.File, samePackage bool) (edits []edit) {
	imported, renamed := map[string]bool{}, map[*ast.Ident]bool{}
	for _, spec := range test.Imports {
		if name := importName(spec); samePackage && s.declaration(name) != nil {
			if imported[name] = true; spec.Name == nil {
				edits = append(edits, edit{spec.Pos(), spec.Pos(), name + s.prefix + " "})
			}
		}
	}
	for name := range plainNames(test, c.fields) {
		renamed[name] = c.declared[name.Name] || imported[name.Name]
	}
	for node := range ast.Preorder(test) {
		if name, ok := node.(*ast.Ident); ok && name != test.Name && (renamed[name] || c.members[name.Name]) {
			edits = append(edits, edit{name.End(), name.End(), s.prefix})
		}
	}
	return edits
}

// qualify returns the edits that give a name to each dot import of a standard package, if
// that brings in a name which the solution declares.
func (s *solution) qualify(t *toolchain, c clashes, test *ast.File) (edits []edit) {
	for i, spec := range test.Imports {
		if importName(spec) != "." || !t.isStandard(importPath(spec)) {
			continue
		}
		exported := t.exports(importPath(spec))
		if !slices.ContainsFunc(exported, func(name string) bool { return s.declaration(name) != nil }) {
			continue
		}
		qualifier, own := fmt.Sprint(s.prefix, "dot", i), findScopes(test)
		edits = append(edits, edit{spec.Name.Pos(), spec.Name.End(), qualifier})
		for name := range plainNames(test, c.fields) {
			if own[name.Name] == nil && slices.Contains(exported, name.Name) {
				edits = append(edits, edit{name.Pos(), name.Pos(), qualifier + "."})
			}
		}
	}
	return edits
}

// exports returns the exported names of a standard package.
func (t *toolchain) exports(importPath string) (names []string) {
	pkg, _ := build.ImportDir(filepath.Join(t.GOROOT, "src", importPath), 0) // the compiler tells of any trouble
	for _, name := range pkg.GoFiles {
		file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		if file == nil {
			continue
		}
		for name := range topLevel(file) {
			if ast.IsExported(name) {
				names = append(names, name)
			}
		}
	}
	return names
}
