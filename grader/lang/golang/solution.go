package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

const basePrefix = "_etude"

// A solution is a source as etude has read it.
type solution struct {
	lang.Source
	set      *token.FileSet
	files    []*sourceFile
	declared map[string]ast.Node // at the top level
	scopes   scopes
	changed  map[scope]bool // see reassigned
	// stepsOnly leaves out the charges for built-ins and operators, which the
	// compiler would quote in its messages.
	stepsOnly bool
	uncharged []message // name the lines on which they are left out

	prefix  string   // starts every name that etude adds; the source does not hold it
	glue    string   // the declarations that tie it to the harness
	imports []string // of its counted files and its glue
	name    string   // stands for all of the above
}

// A sourceFile is one file of a solution.
type sourceFile struct {
	*solution
	Name, Text string
	file       *ast.File
	positions  *token.File
	counted    string // the text with its steps counted, from just after the package's name
}

// read parses a source, and returns its first syntax error, if any. Later ones
// are mostly echoes of the first.
func read(source lang.Source) (*solution, []lang.Fault) {
	s := &solution{Source: source, set: token.NewFileSet(), declared: map[string]ast.Node{}, prefix: basePrefix}
	var faults []lang.Fault
	for _, given := range compiledFiles(source) {
		file, err := parse(s.set, given.Name, given.Text)
		f := &sourceFile{solution: s, Name: given.Name, Text: given.Text, file: file, positions: s.set.File(file.FileStart)}
		if list, ok := errors.AsType[scanner.ErrorList](err); ok && faults == nil {
			faults = f.syntaxFault(list[0])
		}
		for strings.Contains(f.Text, s.prefix) {
			s.prefix += "x"
		}
		maps.Insert(s.declared, topLevel(file))
		s.files, s.imports = append(s.files, f), append(s.imports, importsOf(file)...)
	}
	return s, faults
}

func parse(set *token.FileSet, name, text string) (*ast.File, error) {
	return parser.ParseFile(set, name, text, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
}

func (f *sourceFile) syntaxFault(e *scanner.Error) []lang.Fault {
	if !strings.Contains(f.Text, "func") && !f.file.Package.IsValid() {
		return f.faultAt(token.NoPos, "%s", f.wanted())
	}
	faults := f.faultAt(f.positions.Pos(e.Pos.Offset), "syntax error: %s", e.Msg)
	faults[0].Places[0].Column = e.Pos.Column
	return faults
}

// rewrite makes all that is compiled for a solution that parses and keeps the rules. It needs the scopes.
func (s *solution) rewrite(t *toolchain) {
	parts := []any{t.digest, s.Tests}
	for _, f := range s.files {
		f.counted = f.instrument()
		parts = append(parts, f.Name, f.Text, f.counted)
	}
	if s.Mode == lang.RunTests {
		s.imports = append(s.imports, testImports(t, s.Tests)...)
	} else {
		s.glue = s.writeGlue()
	}
	s.name = "s" + cache.Key(append(parts, s.glue)...)
}

// dropCharges rewrites a solution that did not compile, and reports whether that changed it.
// The charges go first from the lines that the compiler has named, and then from all.
func (s *solution) dropCharges(t *toolchain, output string) bool {
	before := s.name
	if s.uncharged == nil {
		s.uncharged = compilerMessages(s.unprefixed(output))
		if s.rewrite(t); s.name != before {
			return true
		}
	}
	s.stepsOnly = true
	s.rewrite(t)
	return s.name != before
}

// isCharged reports whether the charges of a node's line are kept.
func (f *sourceFile) isCharged(node ast.Node) bool {
	return !slices.ContainsFunc(f.uncharged, func(m message) bool { return m.File == f.Name && m.Line == f.line(node.Pos()) })
}

// texts returns the counted files, by name, as those of the given package.
func (s *solution) texts(pkg string) map[string]string {
	texts := map[string]string{}
	for _, f := range s.files {
		texts[f.Name] = f.named(pkg)
	}
	return texts
}

func (s *solution) trees() (trees []*ast.File) {
	for _, f := range s.files {
		trees = append(trees, f.file)
	}
	return trees
}

func (s *solution) line(at token.Pos) int { return s.set.PositionFor(at, false).Line }

// faultAt returns a reason not to build the solution. The position may be token.NoPos.
func (s *solution) faultAt(at token.Pos, format string, args ...any) []lang.Fault {
	return lang.Refuse(lang.Place{File: s.set.PositionFor(at, false).Filename, Line: s.line(at)}, format, args...)
}

func importsOf(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		paths = append(paths, importPath(spec))
	}
	return paths
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return path
}

// entry returns the name of a function that the harness calls, if any: the first that
// the solution declares, or else the first.
func (s *solution) entry() string {
	for _, f := range s.Functions() {
		if s.Mode == lang.CallFunctions && f.Role != value.Method && s.declaration(f.Name) != nil {
			return f.Name
		}
	}
	return map[lang.Mode]string{lang.CallFunctions: s.Signature.Name, lang.RunMain: "main"}[s.Mode]
}

// wanted says what the source must declare.
func (s *solution) wanted() string {
	switch s.Mode {
	case lang.RunMain:
		return "the file needs a package line and func main()"
	case lang.RunTests:
		return "the file needs a package line and what the statement asks for"
	}
	wanted := "the exercise needs exactly: func " + s.Signature.String()
	for _, f := range s.Functions()[1:] {
		wanted += "\nfunc " + f.String()
	}
	if s.Signature.Uses(value.Random) {
		wanted += `, where rand is "math/rand/v2"`
	}
	for _, t := range slices.Concat(s.Signature.Named, s.Signature.Structs) {
		wanted += "\n" + typeDeclaration(t)
	}
	return wanted
}

// declaration returns the solution's top-level declaration of a name, or nil.
func (s *solution) declaration(name string) ast.Node { return s.declared[name] }

// member returns the standard package and the name that an expression such as
// slices.Index refers to.
func (f *sourceFile) member(node ast.Node) (pkg, name string) {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok {
		return "", ""
	}
	if qualifier, ok := selector.X.(*ast.Ident); ok {
		for _, spec := range f.file.Imports {
			if importName(spec) == qualifier.Name && !f.scopes.declares(qualifier) {
				return importPath(spec), selector.Sel.Name
			}
		}
	}
	return "", ""
}

// readsInput reports whether a function exercise uses standard input outside
// of a main function, which the student may have added to try it out.
func (f *sourceFile) readsInput() bool {
	for _, declaration := range f.file.Decls {
		if f.Mode != lang.CallFunctions || declaration == f.declaration("main") {
			continue
		}
		for node := range ast.Preorder(declaration) {
			if pkg, name := f.member(node); pkg == "os" && name == "Stdin" || pkg == "fmt" && strings.HasPrefix(name, "Scan") {
				return true
			}
		}
	}
	return false
}
