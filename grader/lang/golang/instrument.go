package golang

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
)

// standIns are the standard functions that a package of the harness replaces.
var standIns = map[string][]string{
	"slices":  {"Index", "Contains", "Min", "Max"},
	"strings": {"Index", "Contains", "Count"},
	"os":      {"Exit"},
}

// stillUsed is a use of each package that compiles whatever else is replaced.
var stillUsed = map[string]string{"slices": "Index[[]bool]", "strings": "Index", "os": "Exit"}

// An edit replaces the source from one position up to another.
type edit struct {
	from, to token.Pos
	text     string
}

// A rewriter changes the text and not the tree, so that every line and column
// in an error stays the student's own.
type rewriter struct {
	*sourceFile
	edits   []edit
	added   map[string]bool // packages of the harness, "" being its root
	trailer map[string]bool // declarations for the end of the file
}

func (r *rewriter) insert(at token.Pos, text string) { r.edits = append(r.edits, edit{at, at, text}) }

// use returns the name under which a package of the harness is imported.
func (r *rewriter) use(pkg string) string {
	r.added[pkg] = true
	return r.prefix + pkg
}

// instrument counts a step at each function entry, loop turn and backward jump.
func (s *sourceFile) instrument() string {
	r := rewriter{sourceFile: s, added: map[string]bool{}, trailer: map[string]bool{}}
	step := func() string { return r.use("") + ".Step();" }
	if s.Trace {
		r.trace()
	}
	labels := map[string]bool{} // those so far in this function
	for node := range ast.Preorder(s.file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			clear(labels)
		case *ast.LabeledStmt:
			labels[node.Label.Name] = true
		}
		if body := repeatable(node); body != nil {
			r.insert(body.Lbrace+1, step())
		}
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.GOTO && jump.Label != nil && labels[jump.Label.Name] {
			r.insert(jump.Pos(), step())
		}
		if pkg, name := s.member(node); r.replaces(pkg, name) {
			qualifier := node.(*ast.SelectorExpr).X.(*ast.Ident)
			r.standIn(edit{qualifier.Pos(), qualifier.End(), r.use(pkg)}, qualifier.Name+"."+stillUsed[pkg])
		}
	}
	r.replaceDotImports()
	return r.apply()
}

func repeatable(node ast.Node) *ast.BlockStmt {
	switch node := node.(type) {
	case *ast.FuncDecl:
		return node.Body
	case *ast.FuncLit:
		return node.Body
	case *ast.ForStmt:
		return node.Body
	case *ast.RangeStmt:
		return node.Body
	}
	return nil
}

func (r *rewriter) replaces(pkg, name string) bool {
	return slices.Contains(standIns[pkg], name) && (pkg != "os" || r.Mode == lang.RunMain)
}

func (r *rewriter) standIn(e edit, original string) {
	r.edits = append(r.edits, e)
	r.trailer["var _ = "+original] = true
}

func (r *rewriter) replaceDotImports() {
	for _, spec := range r.file.Imports {
		if importName(spec) != "." {
			continue
		}
		for name := range plainNames(r.file, memberNames(r.file)) {
			if pkg := importPath(spec); r.replaces(pkg, name.Name) && !r.scopes.declares(name) {
				r.standIn(edit{name.Pos(), name.Pos(), r.use(pkg) + "."}, stillUsed[pkg])
			}
		}
	}
}

// apply returns the edited source from just after the package's name.
func (r *rewriter) apply() string {
	var out strings.Builder
	for _, pkg := range slices.Sorted(maps.Keys(r.added)) {
		out.WriteString(";" + r.importHarness(pkg))
	}
	at := r.file.Name.End()
	resume := func(to token.Pos) {
		// The directive puts the columns right again after inserted text.
		position := r.positions.PositionFor(at, false)
		fmt.Fprintf(&out, " /*line :%d:%d*/%s", position.Line, position.Column, r.Text[position.Offset:r.positions.Offset(to)])
	}
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	for _, e := range r.edits {
		resume(e.from)
		out.WriteString(e.text)
		at = e.to
	}
	resume(r.file.FileEnd)
	for _, declaration := range slices.Sorted(maps.Keys(r.trailer)) {
		out.WriteString("\n" + declaration)
	}
	return out.String() + "\n"
}

// importHarness returns the import of a package of the harness, and notes the need.
func (s *solution) importHarness(pkg string) string {
	path := strings.TrimSuffix(harnessPath+"/"+pkg, "/")
	s.imports = append(s.imports, path)
	return fmt.Sprintf("import %s%s %q", s.prefix, pkg, path)
}

// named returns the counted source as a file of the given package.
func (s *sourceFile) named(pkg string) string { return "package " + pkg + s.counted }
