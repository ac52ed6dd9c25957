package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// This file makes the outline by which a solution's rules are checked. Beside the
// functions, each variable and each name of a member is a part, which calls the
// functions that it may hold.

// calledByLibrary are the methods of the interfaces that solutions give to the library.
var calledByLibrary = strings.Fields("Len Less Swap Push Pop String Error Read Write")

// A partKey names a part: a variable or a function by its scope, or a member by its type, which may be unknown.
type partKey struct {
	name, of string
	from     token.Pos
	node     ast.Node // a function without a name of its own
}

type outliner struct {
	*sourceFile // that is being read
	parts       lang.Outline
	numbers     map[partKey]int
	members     map[string]bool
	methods     map[partKey]*ast.FuncDecl
	fields      map[string][]ast.Expr // the types of the fields of that name
}

func outlineOf(source lang.Source, _ lang.Evaluate) (lang.Outline, error) {
	s, faults := read(source)
	o := &outliner{
		parts: make(lang.Outline, 1+len(source.Functions())), numbers: map[partKey]int{},
		methods: map[partKey]*ast.FuncDecl{}, fields: map[string][]ast.Expr{},
	}
	if faults != nil {
		return o.parts, nil
	}
	s.scopes, o.members = findScopes(s.trees()...), memberNames(s.trees()...)
	for _, o.sourceFile = range s.files {
		ast.Inspect(o.file, o.findMembers)
	}
	for _, o.sourceFile = range s.files[:len(s.Files)] { // what is given keeps no rule
		for _, declaration := range o.file.Decls {
			o.declare(declaration)
		}
	}
	return o.parts, nil
}

func (o *outliner) findMembers(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv != nil {
			o.methods[o.keyOf(node)] = node
		}
	case *ast.StructType:
		for _, field := range node.Fields.List {
			for _, name := range field.Names {
				o.fields[name.Name] = append(o.fields[name.Name], field.Type)
			}
		}
	}
	return true
}

func (o *outliner) part(key partKey) int {
	if _, ok := o.numbers[key]; !ok {
		o.numbers[key], o.parts = len(o.parts), append(o.parts, lang.Part{})
	}
	return o.numbers[key]
}

func (o *outliner) place(node ast.Node) lang.Place {
	return lang.Place{File: o.Name, Line: o.line(node.Pos())}
}

func (o *outliner) link(from, to int, kind lang.LinkKind, at ast.Node) {
	o.parts[from].Links = append(o.parts[from].Links, lang.Link{To: to, Kind: kind, Place: o.place(at)})
}

func (o *outliner) use(part int, name string, at ast.Node) {
	o.parts[part].Uses = append(o.parts[part].Uses, lang.Use{Name: name, Place: o.place(at)})
}

func (o *outliner) global(name string) partKey {
	return partKey{name: name, from: o.files[0].file.FileStart}
}

func (o *outliner) keyOf(f *ast.FuncDecl) partKey {
	if fields := fieldsOf(f.Recv); len(fields) > 0 {
		return partKey{name: f.Name.Name, of: o.typeOf(fields[0].Type, 0)}
	} else if f.Name.Name == "init" || f.Name.Name == "_" {
		return partKey{node: f}
	}
	return o.global(f.Name.Name)
}

func (o *outliner) declare(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		key := o.keyOf(d)
		part := o.part(key)
		o.parts[part].Function = true
		if d.Recv != nil {
			o.link(o.part(partKey{name: key.name}), part, lang.Calls, d)
			if slices.Contains(calledByLibrary, key.name) {
				o.link(o.part(o.global(key.of)), part, lang.Names, d)
			}
		} else if key.name == "" {
			o.link(0, part, lang.Names, d)
		}
		o.enter(d, key, part)
		o.walk(d, part, key.name == "")
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			var names []*ast.Ident
			part := o.part(partKey{node: spec})
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				names = spec.Names
				o.link(0, part, lang.Names, spec)
			case *ast.TypeSpec:
				names = []*ast.Ident{spec.Name}
			}
			for _, name := range names {
				o.link(o.part(o.global(name.Name)), part, lang.Names, spec)
			}
			if names != nil {
				o.walk(spec, part, false)
			}
		}
	}
}

// enter links a function to the exercise's that it is, if any.
func (o *outliner) enter(d *ast.FuncDecl, key partKey, part int) {
	for i, f := range o.Functions() {
		isEntry := map[lang.Mode]bool{
			lang.CallFunctions: key.name == f.Name && (d.Recv != nil) == (f.Role == value.Method) && (d.Recv == nil || key.of == f.Class),
			lang.RunMain:       key.name == "main" && d.Recv == nil,
			lang.RunTests:      key.name != "main",
		}[o.Mode]
		if isEntry {
			o.link(i+1, part, lang.Names, d)
			if o.Mode != lang.RunTests {
				o.parts[i+1].Place = o.place(d)
			}
		}
	}
}

// walk notes what the code of a part uses. One that runs at the start fills the variables that it assigns.
func (o *outliner) walk(root ast.Node, part int, atStart bool) {
	labels := map[string]bool{}
	var visit func(node ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			o.use(part, lang.Loop, node)
			if loop, ok := node.(*ast.RangeStmt); ok && loop.Value != nil && loop.Tok == token.DEFINE {
				o.assign(nameAt(loop.Value, loop.Body.Pos()), loop.X)
			}
		case *ast.LabeledStmt:
			labels[node.Label.Name] = true
			ast.Inspect(node.Stmt, visit)
			return false
		case *ast.BranchStmt:
			if node.Tok == token.GOTO && node.Label != nil && labels[node.Label.Name] {
				o.use(part, lang.Loop, node)
			}
			return false
		case *ast.FuncDecl:
			ast.Inspect(node.Type, visit)
			if node.Body != nil {
				ast.Inspect(node.Body, visit)
			}
			return false
		case *ast.Field:
			ast.Inspect(node.Type, visit)
			return false
		case *ast.FuncLit:
			if node != root {
				inner := o.part(partKey{node: node})
				o.parts[inner].Function = true
				o.link(part, inner, lang.Names, node)
				o.walk(node, inner, atStart)
				return false
			}
		case *ast.ValueSpec:
			for i, initial := range lists.First(node.Values, len(node.Names)) {
				o.assign(nameAt(node.Names[i], node.End()), initial)
			}
			for _, child := range append([]ast.Expr{node.Type}, node.Values...) {
				if child != nil {
					ast.Inspect(child, visit)
				}
			}
			return false
		case *ast.AssignStmt:
			for i, target := range node.Lhs {
				if node.Tok == token.DEFINE {
					target = nameAt(target, node.End())
				}
				if holder, ok := o.holder(target); ok && atStart {
					o.link(holder, part, lang.Names, node)
				}
				o.assign(target, node.Rhs[min(i, len(node.Rhs)-1)])
			}
			if node.Tok == token.DEFINE {
				for _, right := range node.Rhs {
					ast.Inspect(right, visit)
				}
				return false
			}
		case *ast.KeyValueExpr:
			if name, ok := node.Key.(*ast.Ident); ok && o.members[name.Name] {
				o.hold(o.part(partKey{name: name.Name}), node.Value)
				ast.Inspect(node.Value, visit)
				return false
			}
		case *ast.CallExpr:
			o.call(part, node)
		case *ast.SelectorExpr:
			if pkg, name := o.member(node); pkg != "" {
				o.use(part, strings.TrimSuffix(pkg, "/v2")+"."+name, node)
				return false
			} else if holder, ok := o.holder(node); ok {
				o.link(part, holder, lang.Names, node.Sel)
			} else {
				o.use(part, "."+node.Sel.Name, node.Sel)
			}
			ast.Inspect(node.X, visit)
			return false
		case *ast.Ident:
			o.name(part, node)
		}
		return true
	}
	ast.Inspect(root, visit)
}

// nameAt returns a name as it would stand at the start of its scope.
func nameAt(target ast.Expr, from token.Pos) ast.Expr {
	name, ok := target.(*ast.Ident)
	if !ok {
		return target
	}
	return &ast.Ident{Name: name.Name, NamePos: from}
}

func (o *outliner) name(part int, name *ast.Ident) {
	if holder, ok := o.holder(name); ok {
		o.link(part, holder, lang.Names, name)
		return
	}
	o.use(part, name.Name, name)
	for _, spec := range o.file.Imports {
		pkg := strings.TrimSuffix(importPath(spec), "/v2")
		if members := packageMembers()[pkg]; importName(spec) == "." && name.IsExported() && (len(members) == 0 || slices.Contains(members, name.Name)) {
			o.use(part, pkg+"."+name.Name, name)
		}
	}
}
