package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// instrument counts a step at each function entry, loop turn and backward jump,
// and charges for the built-ins and operators that work through a whole value.
func (f *sourceFile) instrument() string {
	r := f.rewriter()
	if f.Trace != nil && !f.isGiven() {
		r.trace()
	}
	r.linkTimeZones()
	// This is the first variable to be initialised, as files are compiled in the order of their names.
	if !slices.ContainsFunc(f.files, func(other *sourceFile) bool { return other.Name < f.Name }) {
		r.insert(endOfImports(f.file), ";var _ = "+r.use("")+".Start()")
	}
	step := func(_ string, at token.Pos) { r.insert(at, r.use("")+".Step();") }
	r.functions(func(f function) { step(f.name, f.body.Lbrace+1) })
	r.turns(step)
	if !f.stepsOnly {
		r.chargeOperations()
		r.chargeMemory()
		r.replaceClockSeeds()
	}
	return r.apply()
}

// isHuge reports whether a file is too large to trace.
func isHuge(file *ast.File) bool {
	nodes := 0
	for range ast.Preorder(file) {
		nodes++
	}
	return nodes > 20_000
}

// isTangled reports whether placing charges would take too long, as it runs without limits.
// It looks through the nodes around each node, and through all declarations of each name.
func (s *solution) isTangled() bool {
	looks := 0
	for _, file := range s.trees() {
		ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok {
				looks += len(s.scopes[name.Name])
			}
			looks += len(parents)
			return true
		})
	}
	return looks > 200_000_000
}

// linkTimeZones gives a solution that asks for a time zone Go's own copy of
// them, since the sandbox hides the machine's.
func (r *rewriter) linkTimeZones() {
	for node := range ast.Preorder(r.file) {
		if pkg, name := r.member(node); pkg == "time" && name == "LoadLocation" {
			r.insert(r.file.Name.End(), `;import _ "time/tzdata"`)
			r.imports = append(r.imports, "time/tzdata")
			return
		}
	}
}

func endOfImports(file *ast.File) token.Pos {
	end := file.Name.End()
	for _, declaration := range file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			end = group.End()
		}
	}
	return end
}

// turns visits the start of each loop's body, and each backward goto.
func (r *rewriter) turns(visit func(function string, at token.Pos)) {
	function, labels := "", map[string]bool{} // those so far in that function
	for node := range ast.Preorder(r.file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			function, labels = node.Name.Name, map[string]bool{}
		case *ast.LabeledStmt:
			labels[node.Label.Name] = true
		case *ast.ForStmt:
			visit(function, node.Body.Lbrace+1)
		case *ast.RangeStmt:
			visit(function, node.Body.Lbrace+1)
		case *ast.BranchStmt:
			if node.Tok == token.GOTO && node.Label != nil && labels[node.Label.Name] {
				visit(function, node.Pos())
			}
		}
	}
}

// named returns the counted source as a file of the given package.
func (f *sourceFile) named(pkg string) string { return "package " + pkg + f.counted }

// A function is a declaration or a literal.
type function struct {
	name     string
	receiver *ast.FieldList
	*ast.FuncType
	body *ast.BlockStmt
}

func (r *rewriter) functions(visit func(function)) {
	names := map[ast.Node]string{} // of function literals, by what they are assigned to
	for node := range ast.Preorder(r.file) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for i := range min(len(node.Lhs), len(node.Rhs)) {
				names[node.Rhs[i]] = types.ExprString(node.Lhs[i])
			}
		case *ast.ValueSpec:
			for i := range min(len(node.Names), len(node.Values)) {
				names[node.Values[i]] = node.Names[i].Name
			}
		case *ast.FuncDecl:
			if node.Body != nil {
				visit(function{node.Name.Name, node.Recv, node.Type, node.Body})
			}
		case *ast.FuncLit:
			visit(function{cmp.Or(names[node], "func"), nil, node.Type, node.Body})
		}
	}
}
