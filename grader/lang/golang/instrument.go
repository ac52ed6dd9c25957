package golang

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// An edit replaces the source from one position up to another.
type edit struct {
	from, to token.Pos
	text     string
}

// A rewriter changes the text and not the tree, so that every line and column
// in an error stays the student's own.
type rewriter struct {
	*sourceFile
	edits            []edit
	openers, closers []edit          // around expressions, outer ones first
	added            map[string]bool // what use was asked for
}

func (f *sourceFile) rewriter() *rewriter { return &rewriter{sourceFile: f, added: map[string]bool{}} }

func (r *rewriter) insert(at token.Pos, text string) { r.edits = append(r.edits, edit{at, at, text}) }

func (r *rewriter) wrap(node ast.Node, before, after string) {
	r.openers = append(r.openers, edit{node.Pos(), node.Pos(), before})
	r.closers = append(r.closers, edit{node.End(), node.End(), after})
}

// use returns the name under which unsafe or a package of the harness is
// imported. The harness's root is "".
func (r *rewriter) use(pkg string) string {
	r.added[pkg] = true
	return r.prefix + pkg
}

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

// allEdits returns the edits and the imports that they need, in the order of the text.
func (r *rewriter) allEdits() []edit {
	imports := edit{from: r.file.Name.End(), to: r.file.Name.End()}
	for _, pkg := range slices.Sorted(maps.Keys(r.added)) {
		imports.text += ";" + r.importHarness(pkg)
	}
	slices.Reverse(r.closers)
	edits := slices.Concat([]edit{imports}, r.closers, r.edits, r.openers)
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	return edits
}

// apply returns the edited source from just after the package's name.
func (r *rewriter) apply() string {
	var out strings.Builder
	at := r.file.Name.End()
	resume := func(to token.Pos) {
		// The directive puts the columns right again after inserted text.
		position := r.positions.PositionFor(at, false)
		fmt.Fprintf(&out, " /*line :%d:%d*/%s", position.Line, position.Column, r.Text[position.Offset:r.positions.Offset(to)])
	}
	for _, e := range r.allEdits() {
		resume(e.from)
		out.WriteString(e.text)
		at = e.to
	}
	resume(r.file.FileEnd)
	return out.String() + "\n"
}

// importHarness returns the import of unsafe or a package of the harness, and notes the need.
func (s *solution) importHarness(pkg string) string {
	path := pkg
	if pkg != "unsafe" {
		path = strings.TrimSuffix(harnessPath+"/"+pkg, "/")
	}
	s.imports = append(s.imports, path)
	return fmt.Sprintf("import %s%s %q", s.prefix, pkg, path)
}

// named returns the counted source as a file of the given package.
func (f *sourceFile) named(pkg string) string { return "package " + pkg + f.counted }
