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
	"strings"
)

// A Signature is the function that an exercise asks for.
type Signature struct {
	Name    string
	Params  []Field
	Results []Field // without the error
	Fails   bool    // the last result is an error
	Structs []*Type
}

// Input is the type of all the arguments together.
func (s *Signature) Input() *Type { return &Type{Kind: Tuple, Fields: s.Params} }

// Output is the type of the one result, or else a tuple of the results.
func (s *Signature) Output() *Type {
	if len(s.Results) == 1 {
		return s.Results[0].Type
	}
	return &Type{Kind: Tuple, Fields: s.Results}
}

// Uses reports whether a parameter or a result can hold the given kind.
func (s *Signature) Uses(kind Kind) bool { return s.Input().Uses(kind) || s.Output().Uses(kind) }

// Generator is the signature of a function that makes inputs for s.
func (s *Signature) Generator() *Signature {
	params := []Field{{"size", Number}, {"rng", &Type{Kind: Random}}}
	return &Signature{Name: "Generate", Params: params, Results: s.Params, Structs: s.Structs}
}

// Checker is the signature of a function that judges an answer to s, given the
// arguments, the results under test and the reference's results.
func (s *Signature) Checker() *Signature {
	params := slices.Clone(s.Params)
	for _, side := range []string{"got", "want"} {
		for i, result := range s.Results {
			name := side
			if len(s.Results) > 1 {
				name += fmt.Sprint(i + 1)
			}
			params = append(params, Field{name, result.Type})
		}
	}
	return &Signature{Name: "Check", Params: params, Fails: true, Structs: s.Structs}
}

// String spells the signature as Go does, without "func".
func (s *Signature) String() string {
	var params, results []string
	for _, param := range s.Params {
		params = append(params, param.Name+" "+param.Type.String())
	}
	for _, result := range s.Results {
		results = append(results, result.Type.String())
	}
	if s.Fails {
		results = append(results, "error")
	}
	returned := strings.Join(results, ", ")
	if len(results) > 1 {
		returned = "(" + returned + ")"
	}
	return strings.TrimSpace(s.Name + "(" + strings.Join(params, ", ") + ") " + returned)
}

// ParseSignature reads a Go function signature and the declarations of the
// structs that it uses.
func ParseSignature(signature, declarations string) (*Signature, error) {
	s := &Signature{}
	if err := s.readStructs(declarations); err != nil {
		return nil, fmt.Errorf("types: %w", err)
	}
	if err := s.readFunction(signature); err != nil {
		return nil, fmt.Errorf("signature: %w", err)
	}
	return s, nil
}

func parseDeclarations(source string) ([]ast.Decl, error) {
	if len(source) > 10_000 {
		return nil, errors.New("longer than the limit of 10,000 characters")
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, errors.New(list[0].Msg)
	}
	return file.Decls, err
}

func (s *Signature) readFunction(signature string) error {
	const example = `write it in Go, as in "Add(a int, b int) int"`
	declared, err := parseDeclarations("func " + strings.TrimPrefix(strings.TrimSpace(signature), "func "))
	if err != nil {
		return fmt.Errorf("%w; %s", err, example)
	}
	function, _ := declared[0].(*ast.FuncDecl)
	if len(declared) > 1 || function.Recv != nil || function.Body != nil || function.Type.TypeParams != nil {
		return errors.New("want one plain function with no receiver, type parameter or body; " + example)
	}
	s.Name = function.Name.Name
	if s.Name == "main" || s.Name == "init" || s.Name == "_" {
		return fmt.Errorf("the name %s is reserved in Go; choose another", s.Name)
	}
	if function.Type.Results == nil || len(function.Type.Results.List) == 0 {
		return errors.New("the function returns nothing that could be graded; " + example)
	}
	results := function.Type.Results.List
	if last := results[len(results)-1]; types.ExprString(last.Type) == "error" && len(last.Names) <= 1 {
		s.Fails, results = true, results[:len(results)-1]
	}
	if s.Params, err = s.readFields(function.Type.Params.List, true); err != nil {
		return err
	}
	s.Results, err = s.readFields(results, false)
	return err
}

func (s *Signature) readStructs(source string) error {
	declared, err := parseDeclarations(source)
	if err != nil {
		return err
	}
	// Names come first, so that structs may refer to each other.
	var bodies []*ast.StructType
	for _, declaration := range declared {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE {
			return errors.New(`want only declarations such as "type Point struct { X, Y int }"`)
		}
		for _, spec := range group.Specs {
			named := spec.(*ast.TypeSpec)
			body, ok := named.Type.(*ast.StructType)
			if !ok || named.TypeParams != nil {
				return fmt.Errorf("%s is not a plain struct; write its type out in the signature", named.Name)
			}
			s.Structs = append(s.Structs, &Type{Kind: Struct, Name: named.Name.Name})
			bodies = append(bodies, body)
		}
	}
	for i, body := range bodies {
		if s.Structs[i].Fields, err = s.readFields(body.Fields.List, true); err != nil {
			return fmt.Errorf("%s: %w", s.Structs[i].Name, err)
		}
	}
	for _, t := range s.Structs {
		if holdsItself(t, t, map[*Type]bool{}) {
			return fmt.Errorf("%s holds itself; use *%[1]s", t.Name)
		}
	}
	return nil
}

func holdsItself(outer, t *Type, seen map[*Type]bool) bool {
	seen[t] = true
	return slices.ContainsFunc(t.Fields, func(f Field) bool {
		return f.Type == outer || !seen[f.Type] && holdsItself(outer, f.Type, seen)
	})
}

func (s *Signature) readFields(list []*ast.Field, named bool) ([]Field, error) {
	var fields []Field
	for _, field := range list {
		if len(field.Names) == 0 && named {
			return nil, fmt.Errorf(`%q needs both a name and a type, as in "n int"`, types.ExprString(field.Type))
		}
		t, err := s.readType(field.Type)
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
			fields = append(fields, Field{name.Name, t})
		}
	}
	return fields, nil
}

func (s *Signature) readType(expr ast.Expr) (*Type, error) {
	spelled := types.ExprString(expr)
	for kind, name := range basicNames {
		if name == spelled && kind != Random {
			return &Type{Kind: kind}, nil
		}
	}
	if i := slices.IndexFunc(s.Structs, func(t *Type) bool { return t.Name == spelled }); i >= 0 {
		return s.Structs[i], nil
	}
	switch expr := expr.(type) {
	case *ast.ArrayType:
		if expr.Len == nil {
			elem, err := s.readType(expr.Elt)
			return &Type{Kind: Slice, Elem: elem}, err
		}
	case *ast.StarExpr:
		if _, twice := expr.X.(*ast.StarExpr); !twice {
			elem, err := s.readType(expr.X)
			return &Type{Kind: Pointer, Elem: elem}, err
		}
	case *ast.MapType:
		if key, err := s.readType(expr.Key); err == nil && slices.Contains([]Kind{String, Int, Int64}, key.Kind) {
			elem, err := s.readType(expr.Value)
			return &Type{Kind: Map, Key: key, Elem: elem}, err
		}
	}
	return nil, fmt.Errorf("the type %s is not supported; use bool, int, int64, uint64, float64, string, *big.Int, "+
		"a slice, a map with string or int keys, a pointer, or a struct declared in types", spelled)
}

// sameName lets minSteps, MinSteps and min_steps name one field, as they do in
// Go, Python and TOML.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}
