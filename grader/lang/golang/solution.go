package golang

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

const basePrefix = "_etude"

// A solution is a source that parses and keeps the rules.
type solution struct {
	lang.Source
	positions *token.File
	file      *ast.File
	scopes    scopes

	prefix  string   // starts every name that etude adds; the source does not hold it
	counted string   // the source with its steps counted, from just after the package's name
	glue    string   // the declarations that tie it to the harness
	imports []string // of both
	name    string   // stands for all of the above
}

// read returns the solution, or else the reason why the source is none.
func read(t *toolchain, source lang.Source) (*solution, lang.Built) {
	s := &solution{Source: source, prefix: basePrefix}
	for strings.Contains(source.Text, s.prefix) {
		s.prefix += "x"
	}
	set := token.NewFileSet()
	var err error
	s.file, err = parse(set, source.Name, source.Text)
	s.positions = set.File(s.file.FileStart)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		if !strings.Contains(source.Text, "func") {
			return nil, lang.Refuse(0, "%s", s.wanted())
		}
		// Later syntax errors are mostly echoes of the first.
		refused := lang.Refuse(list[0].Pos.Line, "syntax error: %s", list[0].Msg)
		refused.Faults[0].Column = list[0].Pos.Column
		return nil, refused
	}
	s.scopes = findScopes(s.file)
	if at, reason := s.breach(t); reason != "" {
		return nil, lang.Refuse(s.line(at), "%s", reason)
	}
	s.imports = importsOf(s.file)
	s.counted = s.instrument()
	if s.Kind == course.Tests {
		s.imports = append(s.imports, testImports(t, s.Tests)...)
	} else {
		s.glue = s.writeGlue()
	}
	s.name = "s" + cache.Key(t.key, s.Name, s.Text, s.counted, s.glue, s.Tests)
	return s, lang.Built{}
}

// parse lets a method have type parameters, as Go 1.27 does. The parser of Go
// 1.26 reads them and then complains; an older compiler has its own complaint.
func parse(set *token.FileSet, name, text string) (*ast.File, error) {
	file, err := parser.ParseFile(set, name, text, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	list, _ := errors.AsType[scanner.ErrorList](err)
	return file, slices.DeleteFunc(list, func(e *scanner.Error) bool { return e.Msg == "method must have no type parameters" }).Err()
}

func (s *solution) line(at token.Pos) int { return s.positions.PositionFor(at, false).Line }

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

// entry returns the name of the function that the harness calls, if any.
func (s *solution) entry() string {
	return map[course.Kind]string{course.Function: s.Signature.Name, course.Program: "main"}[s.Kind]
}

// wanted says what the source must declare.
func (s *solution) wanted() string {
	switch s.Kind {
	case course.Program:
		return "the file needs a package line and func main()"
	case course.Tests:
		return "the file needs a package line and what the statement asks for"
	}
	wanted := "the exercise needs exactly: func " + s.Signature.String()
	if s.Signature.Uses(value.Random) {
		wanted += `, where rand is "math/rand/v2"`
	}
	for _, t := range s.Signature.Structs {
		wanted += "\n" + structDeclaration(t)
	}
	return wanted
}

var (
	// go:build and go:generate are for the go command; the compiler acts on neither.
	directive      = text.Pattern(`^//go:[a-z]|^(//|/\*)line .*:\d+\s*(\*/)?$`)
	harmless       = text.Pattern(`^//go:(build|generate)\b`)
	standardPath   = text.Pattern(`^[a-z][a-z0-9]*(/[a-z][a-z0-9]*)*$`)
	refusedImports = text.Pattern(`^(unsafe|C|embed|plugin|runtime/(cgo|race|asan|msan))$`)
	notForUsers    = text.Pattern(`^(builtin|cmd|vendor|all|std|main|tool|work)(/|$)|(^|/)(internal|testdata)(/|$)`)
)

// breach returns the first thing that a solution may not do.
func (s *solution) breach(t *toolchain) (token.Pos, string) {
	for _, group := range s.file.Comments {
		for _, comment := range group.List {
			if directive().MatchString(comment.Text) && !harmless().MatchString(comment.Text) {
				return comment.Pos(), "compiler directives are not allowed; remove this comment"
			}
		}
	}
	for _, spec := range s.file.Imports {
		if path := importPath(spec); refusedImports().MatchString(path) {
			return spec.Pos(), fmt.Sprintf("importing %q is not allowed", path)
		} else if !t.isStandard(path) {
			return spec.Pos(), fmt.Sprintf("%q is not in Go's standard library, and nothing else can be imported", path)
		}
	}
	if entry := s.entry(); entry != "" && s.declaration(entry) == nil {
		var declared []string
		for _, declaration := range s.file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil {
				declared = append(declared, function.Name.Name)
			}
		}
		at := token.NoPos
		if nearest := text.Nearest(entry, declared); nearest != "" && s.declaration(nearest) != nil {
			at = s.declaration(nearest).Pos()
		}
		return at, "there is no function " + entry + "; " + s.wanted()
	}
	return token.NoPos, ""
}

func (t *toolchain) isStandard(path string) bool {
	if !standardPath().MatchString(path) || notForUsers().MatchString(path) {
		return false
	}
	if len(t.lacking([]string{path})) == 0 {
		return true
	}
	entries, _ := os.ReadDir(filepath.Join(t.GOROOT, "src", path))
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == ".go" })
}

// declaration returns the file's own declaration of a name, or nil.
func (s *solution) declaration(name string) ast.Node {
	for declared, node := range topLevel(s.file) {
		if declared == name {
			return node
		}
	}
	return nil
}

// member returns the standard package and the name that an expression such as
// slices.Index refers to.
func (s *solution) member(node ast.Node) (pkg, name string) {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok {
		return "", ""
	}
	if qualifier, ok := selector.X.(*ast.Ident); ok && !s.scopes.declares(qualifier) {
		for _, spec := range s.file.Imports {
			if importName(spec) == qualifier.Name {
				return importPath(spec), selector.Sel.Name
			}
		}
	}
	return "", ""
}

// readsInput reports whether a function exercise uses standard input outside
// of a main function, which the student may have added to try it out.
func (s *solution) readsInput() bool {
	for _, declaration := range s.file.Decls {
		if s.Kind != course.Function || declaration == s.declaration("main") {
			continue
		}
		for node := range ast.Preorder(declaration) {
			if pkg, name := s.member(node); pkg == "os" && name == "Stdin" || pkg == "fmt" && strings.HasPrefix(name, "Scan") {
				return true
			}
		}
	}
	return false
}
