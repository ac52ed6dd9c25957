package value

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

// Role tells a function from the parts of a class.
type Role int

// The roles.
const (
	Function Role = iota
	Constructor
	Method
)

// A Signature is a function that an exercise asks for.
type Signature struct {
	Name    string  // for a constructor, NewCache in Go and Cache in Python
	Params  []Field // without self
	Results []Field // without the error, or a constructor's object
	Fails   bool    // the last result is an error
	Python  bool    // it is in Python's notation, and has Python's own types

	Role     Role
	Class    string // of a constructor or a method
	Receiver string // in Go: Class or *Class, as the constructor returns it or the method takes it

	// The declared types. Each of Named comes after those of them that it uses.
	Structs, Named []*Type
}

// Declarations are all that a spec's signature asks for: functions, or a class.
type Declarations struct {
	Functions []*Signature // of a class, the constructor and then the methods
	Class     string
	Python    bool

	Structs, Named []*Type
}

const maxDeclarations = 10_000 // bytes

var pythonStart = text.Pattern(`(?m)^[ \t]*(def|class)[ \t]+[\pL_]`)

// IsPython reports whether a spec's signature is in Python's notation.
func IsPython(signature string) bool { return pythonStart().MatchString(signature) }

// ParseDeclarations reads a spec's signature, in Go or in Python, and the
// declarations of the types that it uses.
func ParseDeclarations(signature, types string) (*Declarations, error) {
	d := &Declarations{Python: IsPython(signature)}
	read := d.readGo
	if d.Python {
		read = d.readPython
	}
	if len(types) > maxDeclarations {
		return nil, errors.New("types: longer than the limit of 10,000 characters")
	} else if len(signature) > maxDeclarations {
		return nil, errors.New("signature: longer than the limit of 10,000 characters")
	} else if err := read(signature, types); err != nil {
		return nil, err
	}
	for i, s := range d.Functions {
		s.Python, s.Class, s.Structs, s.Named = d.Python, d.Class, d.Structs, d.Named
		clashes := func(other *Signature) bool { return other.Name == s.Name || !d.Python && sameName(other.Name, s.Name) }
		if slices.ContainsFunc(d.Functions[:i], clashes) {
			return nil, fmt.Errorf("signature: %s is declared twice", s.Name)
		}
	}
	return d, nil
}

// ParseSignature reads declarations that are of one function.
func ParseSignature(signature, types string) (*Signature, error) {
	d, err := ParseDeclarations(signature, types)
	switch {
	case err != nil:
		return nil, err
	case len(d.Functions) > 1 || d.Class != "":
		return nil, errors.New("signature: want one plain function")
	case d.Functions[0].Void():
		return nil, errors.New("signature: the function returns nothing that could be graded")
	}
	return d.Functions[0], nil
}

// Index returns the place among Functions of the one that a written call names.
func (d *Declarations) Index(name string) (int, error) {
	var names []string
	for _, s := range d.Functions {
		names = append(names, s.Name)
	}
	if !slices.Contains(names, name) && name == d.Class {
		return 0, nil
	} else if i := indexOfName(names, name); i >= 0 {
		return i, nil
	}
	return -1, UnknownFunction{text.Clip(name, 60), names}
}

// An UnknownFunction is the error of a call to one that is not declared.
type UnknownFunction struct {
	Name     string
	declared []string
}

func (u UnknownFunction) Error() string {
	return fmt.Sprintf("the signature has no %s; %s", u.Name, text.Suggest(u.Name, u.declared))
}

// Declarations returns declarations of s alone.
func (s *Signature) Declarations() *Declarations {
	return &Declarations{Functions: []*Signature{s}, Class: s.Class, Python: s.Python, Structs: s.Structs, Named: s.Named}
}

// Void reports whether the function has no result, not even an error.
func (s *Signature) Void() bool { return !s.Fails && !s.HasResult() }

// HasResult reports whether the function returns anything but an error.
func (s *Signature) HasResult() bool { return len(s.Results) > 0 && s.Output().Kind != None }

// HasNumpy reports whether a numpy array goes in or out.
func (s *Signature) HasNumpy() bool {
	return s != nil && (s.Input().Has((*Type).IsNumpy) || s.Output().Has((*Type).IsNumpy))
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

// helper returns a function of the course's own that works with the types of s.
func (s *Signature) helper(name string, params []Field) *Signature {
	if s.Python {
		name = text.Snake(name)
	}
	return &Signature{Name: name, Params: params, Python: s.Python, Structs: s.Structs, Named: s.Named}
}

// Generator is the signature of a function that makes inputs for s.
func (s *Signature) Generator() *Signature {
	generator := s.helper("Generate", []Field{{Name: "size", Type: Number}, {Name: "rng", Type: &Type{Kind: Random}}})
	generator.Results = s.Params
	return generator
}

// Checker is the signature of a function that judges an answer to s, given the
// arguments, the results under test and the reference's results.
func (s *Signature) Checker() *Signature {
	var params []Field
	for _, param := range s.Params {
		params = append(params, Field{Name: param.Name, Type: param.Type})
	}
	for _, side := range []string{"got", "want"} {
		for i, result := range s.Results {
			name := side
			if len(s.Results) > 1 {
				name += fmt.Sprint(i + 1)
			}
			params = append(params, Field{Name: name, Type: result.Type})
		}
	}
	checker := s.helper("Check", params)
	checker.Fails = true
	return checker
}

// String spells the signature in its own notation. In Go that is without "func".
func (s *Signature) String() string {
	if s.Python {
		return s.Definition(func(name string) string { return name })
	}
	var params, results []string
	for _, param := range s.Params {
		params = append(params, param.Name+" "+param.Type.String())
	}
	name := s.Name
	switch s.Role {
	case Constructor:
		results = []string{s.Receiver}
	case Method:
		name = "(" + s.receiverName() + " " + s.Receiver + ") " + name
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
	return strings.TrimSpace(name + "(" + strings.Join(params, ", ") + ") " + returned)
}

// receiverName returns the shortest start of the class's name that no parameter has.
func (s *Signature) receiverName() string {
	name := ""
	for _, letter := range strings.ToLower(s.Class) {
		if name += string(letter); !slices.ContainsFunc(s.Params, func(f Field) bool { return f.Name == name }) {
			return name
		}
	}
	return "receiver"
}

// Definition spells the signature as the head of a Python function, with the names that rename gives.
func (s *Signature) Definition(rename func(string) string) string {
	name, params := rename(s.Name), []string{}
	if s.Role != Function {
		params = append(params, "self")
	}
	if s.Role == Constructor {
		name = "__init__"
	}
	for _, param := range s.Params {
		if param.Type.Name != AnyName {
			params = append(params, param.Annotated(rename))
		} else if param.Default != nil {
			params = append(params, param.Name+"="+param.Default.Text)
		} else {
			params = append(params, param.Name)
		}
	}
	head := fmt.Sprintf("def %s(%s)", name, strings.Join(params, ", "))
	if s.Output().Name == AnyName {
		return head
	}
	return head + " -> " + s.Output().Annotation()
}

// Annotated spells a parameter or a member as Python does, with the name that rename gives.
func (f Field) Annotated(rename func(string) string) string {
	spelled := rename(f.Name) + ": " + f.Type.Annotation()
	if f.Default != nil {
		spelled += " = " + f.Default.Text
	}
	return spelled
}

// sameName lets minSteps, MinSteps and min_steps name one field, as they do in
// Go, Python and TOML.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

// indexOfName looks for a name as it is spelled, and then in any of its spellings.
func indexOfName(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(declared string) bool { return sameName(declared, name) })
}

// findField returns the place of the field of that name, in any of its spellings.
func findField(fields []Field, name string) (int, error) {
	var names []string
	for _, field := range fields {
		names = append(names, field.Name)
	}
	i := indexOfName(names, name)
	if i < 0 {
		return i, fmt.Errorf("unknown name %q; %s", text.Clip(name, 60), text.Suggest(name, names))
	}
	return i, nil
}
