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

// code formats a piece of Go in which "meter." and "unsafe." name those packages.
func (r *rewriter) code(format string, args ...any) string {
	for _, pkg := range []string{"meter", "unsafe"} {
		if strings.Contains(format, pkg+".") {
			format = strings.ReplaceAll(format, pkg+".", r.use(pkg)+".")
		}
	}
	return fmt.Sprintf(format, args...)
}

// quote returns the text of a node if it can be repeated without moving a line
// or bloating the file, and otherwise "".
func (r *rewriter) quote(node ast.Node) string {
	if node.End()-node.Pos() > 200 || r.line(node.Pos()) != r.line(node.End()) {
		return ""
	}
	return r.Text[r.positions.Offset(node.Pos()):r.positions.Offset(node.End())]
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

// edited returns the text of a file with the edits made.
func edited(text string, file *ast.File, edits []edit) string {
	var out strings.Builder
	at := file.FileStart
	slices.SortStableFunc(edits, func(a, b edit) int { return int(a.from - b.from) })
	for _, e := range edits {
		out.WriteString(text[at-file.FileStart:e.from-file.FileStart] + e.text)
		at = e.to
	}
	return out.String() + text[at-file.FileStart:]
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
