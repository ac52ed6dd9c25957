package value

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

const goExample = `write it in Go, as in "Add(a int, b int) int", or in Python, as in "def add(a: int, b: int) -> int"`

// A goReader reads declarations in Go's notation.
type goReader struct {
	*Declarations
	specs map[string]*ast.TypeSpec
	types map[string]*Type // nil for one that is being read
}

func (d *Declarations) readGo(signature, declarations string) error {
	r := goReader{d, map[string]*ast.TypeSpec{}, map[string]*Type{}}
	if err := r.readTypes(declarations); err != nil {
		return fmt.Errorf("types: %w", err)
	}
	if err := r.readFunctions(signature); err != nil {
		return fmt.Errorf("signature: %w", err)
	}
	return nil
}

func parseGo(source string) ([]ast.Decl, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && strings.Contains(strings.TrimSpace(source), "\n") {
		return nil, fmt.Errorf("line %d: %s", list[0].Pos.Line, list[0].Msg)
	} else if ok {
		return nil, errors.New(list[0].Msg)
	}
	return file.Decls, err
}

// withFunc puts "func" before each declaration that lacks it.
func withFunc(signature string) string {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(signature))
	s.Init(file, []byte(signature), nil, 0)
	var out strings.Builder
	for copied, depth, starts := 0, 0, true; ; {
		pos, next, _ := s.Scan()
		if next == token.EOF {
			return out.String() + signature[copied:]
		} else if starts && next != token.FUNC {
			out.WriteString(signature[copied:file.Offset(pos)] + "func ")
			copied = file.Offset(pos)
		}
		switch next {
		case token.LPAREN, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACE:
			depth--
		}
		starts = next == token.SEMICOLON && depth == 0
	}
}

func (r goReader) readFunctions(signature string) error {
	declared, err := parseGo(withFunc(signature))
	if err != nil {
		return fmt.Errorf("%w; %s", err, goExample)
	} else if len(declared) == 0 {
		return errors.New("it declares nothing; " + goExample)
	}
	for _, declaration := range declared {
		function := declaration.(*ast.FuncDecl)
		if function.Body != nil || function.Type.TypeParams != nil || function.Recv != nil && function.Recv.NumFields() != 1 {
			return errors.New("want plain functions or methods, with no type parameter or body; " + goExample)
		} else if function.Recv != nil && r.Class == "" {
			r.Class = strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*")
		}
	}
	for _, declaration := range declared {
		s, err := r.readFunction(declaration.(*ast.FuncDecl))
		if err != nil {
			return err
		}
		r.Functions = append(r.Functions, s)
	}
	return r.checkClass()
}

func (r goReader) checkClass() error {
	if r.Class == "" {
		return nil
	}
	slices.SortStableFunc(r.Functions, func(a, b *Signature) int { return int(a.Role - b.Role) })
	switch {
	case !token.IsIdentifier(r.Class) || r.specs[r.Class] != nil:
		return fmt.Errorf("the receiver %s must be a plain name that types does not declare: its fields are the student's choice", r.Class)
	case r.Functions[0].Role != Constructor || r.Functions[1].Role != Method:
		return fmt.Errorf(`besides its methods, %s needs one constructor, as in "New%[1]s() *%[1]s", and no other function`, r.Class)
	}
	return nil
}

func (r goReader) readFunction(function *ast.FuncDecl) (s *Signature, err error) {
	s = &Signature{Name: function.Name.Name}
	if s.Name == "main" || s.Name == "init" || s.Name == "_" {
		return nil, fmt.Errorf("the name %s is reserved in Go; choose another", s.Name)
	}
	var results []*ast.Field
	if function.Type.Results != nil {
		results = function.Type.Results.List
	}
	if n := len(results); n > 0 && types.ExprString(results[n-1].Type) == "error" && len(results[n-1].Names) <= 1 {
		s.Fails, results = true, results[:n-1]
	}
	if function.Recv != nil {
		s.Role, s.Receiver = Method, types.ExprString(function.Recv.List[0].Type)
	} else if r.Class != "" && len(results) == 1 && strings.TrimPrefix(types.ExprString(results[0].Type), "*") == r.Class {
		s.Role, s.Receiver, results = Constructor, types.ExprString(results[0].Type), nil
	}
	if s.Role == Method && strings.TrimPrefix(s.Receiver, "*") != r.Class {
		return nil, fmt.Errorf("%s is not a method of %s; an exercise has one class", s.Name, r.Class)
	}
	if s.Params, err = r.readFields(function.Type.Params.List, true); err != nil {
		return nil, err
	}
	s.Results, err = r.readFields(results, false)
	return s, err
}

func (r goReader) readTypes(source string) error {
	declared, err := parseGo(source)
	if err != nil {
		return err
	}
	// Names come first, so that types may refer to each other.
	var specs []*ast.TypeSpec
	for _, declaration := range declared {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE {
			return errors.New(`want only declarations such as "type Point struct { X, Y int }"`)
		}
		for _, spec := range group.Specs {
			specs = append(specs, spec.(*ast.TypeSpec))
			if err := r.declare(spec.(*ast.TypeSpec)); err != nil {
				return err
			}
		}
	}
	for _, spec := range specs {
		t, err := r.readNamed(spec.Name.Name)
		if body, ok := spec.Type.(*ast.StructType); ok {
			t.Fields, err = r.readFields(body.Fields.List, true)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", spec.Name, err)
		}
	}
	if i := slices.IndexFunc(r.Structs, (*Type).holdsItself); i >= 0 {
		return fmt.Errorf("%s holds itself; use *%[1]s", r.Structs[i].Name)
	}
	return nil
}

func (r goReader) declare(spec *ast.TypeSpec) error {
	name := spec.Name.Name
	switch {
	case spec.TypeParams != nil:
		return fmt.Errorf("%s has type parameters, which are not supported", name)
	case r.specs[name] != nil:
		return fmt.Errorf("%s is declared twice", name)
	}
	r.specs[name] = spec
	if _, ok := spec.Type.(*ast.StructType); ok {
		r.types[name] = &Type{Kind: Struct, Name: name}
		r.Structs = append(r.Structs, r.types[name])
	}
	return nil
}

func (r goReader) readNamed(name string) (*Type, error) {
	if t, ok := r.types[name]; t != nil {
		return t, nil
	} else if ok {
		return nil, fmt.Errorf("%s holds itself; only a struct can", name)
	}
	r.types[name] = nil
	t, err := r.readType(r.specs[name].Type)
	if err != nil {
		return nil, err
	} else if t.Kind == Struct || t.Kind == BigInt {
		return nil, fmt.Errorf("it only renames %s; use that name", t)
	}
	r.types[name] = t.named(name)
	r.Named = append(r.Named, r.types[name])
	return r.types[name], nil
}

func (r goReader) readFields(list []*ast.Field, named bool) ([]Field, error) {
	var fields []Field
	for _, field := range list {
		if len(field.Names) == 0 && named {
			return nil, fmt.Errorf(`%q needs both a name and a type, as in "n int"`, types.ExprString(field.Type))
		}
		t, err := r.readType(field.Type)
		if err != nil {
			return nil, err
		}
		if len(field.Names) == 0 {
			fields = append(fields, Field{Type: t})
		}
		for _, name := range field.Names {
			if slices.ContainsFunc(fields, func(f Field) bool { return sameName(f.Name, name.Name) }) {
				return nil, fmt.Errorf("the name %s is used twice", name)
			}
			fields = append(fields, Field{Name: name.Name, Type: t})
		}
	}
	return fields, nil
}

func goBasic(name string) *Type {
	for kind, spelled := range goNames {
		if spelled == name && kind != Random {
			return &Type{Kind: kind}
		}
	}
	if _, ok := integerRanges[name]; ok {
		return &Type{Kind: Int, Basic: name}
	} else if kind, ok := map[string]Kind{"uint": Uint64, "rune": String}[name]; ok {
		return &Type{Kind: kind, Basic: name}
	}
	return nil
}

func (r goReader) readType(expr ast.Expr) (*Type, error) {
	spelled := types.ExprString(expr)
	if t := goBasic(spelled); t != nil {
		return t, nil
	} else if r.specs[spelled] != nil {
		return r.readNamed(spelled)
	}
	switch expr := expr.(type) {
	case *ast.ArrayType:
		return r.readSlice(expr)
	case *ast.StarExpr:
		if elem, err := r.readType(expr.X); err != nil || elem.Kind != Pointer {
			return &Type{Kind: Pointer, Elem: elem}, err
		}
	case *ast.MapType:
		if key, err := r.readType(expr.Key); err == nil && asKey(key) != nil {
			elem, err := r.readType(expr.Value)
			return &Type{Kind: Map, Key: asKey(key), Elem: elem}, err
		}
	}
	return nil, fmt.Errorf("the type %s is not supported; use bool, an integer, rune, float64, string, *big.Int, a slice, an array, "+
		"a pointer, a type declared in types, or a map whose keys are strings, integers, runes or arrays of those", spelled)
}

func (r goReader) readSlice(expr *ast.ArrayType) (*Type, error) {
	elem, err := r.readType(expr.Elt)
	if err != nil || expr.Len == nil {
		return &Type{Kind: Slice, Elem: elem}, err
	}
	n, err := strconv.ParseInt(types.ExprString(expr.Len), 0, 32)
	size := n
	for inner := elem; inner.IsArray(); inner = inner.Elem {
		size *= int64(inner.Len)
	}
	if err != nil || n < 1 || size > 1_000_000 {
		return nil, fmt.Errorf("the length of %s must be a number, for 1 to 1,000,000 items in all", types.ExprString(expr))
	}
	return &Type{Kind: Slice, Form: Array, Len: int(n), Elem: elem}, nil
}

// asKey returns the type that t has as the key of a map, or nil if it cannot be one.
func asKey(t *Type) *Type {
	if t.IsArray() && !t.Elem.IsArray() && asKey(t.Elem) != nil {
		key := *t
		key.Form = ArrayKey
		return &key
	} else if t.Kind == String || t.Kind == Int || t.Kind == Int64 || t.Kind == Uint64 {
		return t
	}
	return nil
}
