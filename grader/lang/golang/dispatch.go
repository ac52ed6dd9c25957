package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"

	"example.com/etude/grader/value"
)

// This file writes the part of the glue that calls a solution's functions.

// dispatch returns the code that offers them to the harness.
func (g *glue) dispatch(s *solution) string {
	var code strings.Builder
	code.WriteString("func init() {\nvar $object interface{}\n_ = $object\n$.Functions($name,\n")
	for _, f := range s.Functions() {
		fmt.Fprintf(&code, "func() {\n%s\n},\n", g.call(s, f))
	}
	return code.String() + ")\n}\n"
}

func (g *glue) call(s *solution, f *value.Signature) string {
	if f.Role != value.Method && s.declaration(f.Name) == nil {
		return s.missing(f)
	}
	lines := []string{"$.Length()"}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	var args, results []string
	for i, param := range f.Params {
		args = append(args, fmt.Sprint("$a", i))
		add("$a%d := %s()", i, g.reader(param.Type))
	}
	for i := range f.Results {
		results = append(results, fmt.Sprint("$r", i))
	}
	if f.Role == value.Constructor {
		results = append(results, "$made")
	}
	if f.Fails {
		results = append(results, "$err")
	}
	function, assignment := s.bind(f, add), ""
	if len(results) > 0 {
		assignment = strings.Join(results, ", ") + " := "
	}
	add("$.Enter(); %s%s(%s)", assignment, function, strings.Join(args, ", "))
	if f.Role == value.Constructor && strings.HasPrefix(f.Receiver, "*") {
		add("$object = $made")
	} else if f.Role == value.Constructor {
		add("$object = &$made")
	}
	if f.Fails && f.Role == value.Constructor {
		add("if $err != nil { $object = nil }")
	}
	if f.Fails {
		add("if $err != nil { $.Fail($err) }")
	}
	add("$.Leave()")
	for i, param := range f.Params {
		if s.Observed.Arguments {
			add("$.Begin('O'); %s($a%d); $.Queue()", g.writer(param.Type), i)
		}
	}
	if s.Observed.Printed {
		add("$.Printed()")
	}
	add("if !$.Answer() { return }")
	if len(f.Results) != 1 {
		add("$.PutLength('l', %d)", len(f.Results))
	}
	for i, result := range f.Results {
		add("%s($r%d)", g.writer(result.Type), i)
	}
	return strings.Join(lines, "\n")
}

// bind adds the code that finds a function, and returns what to call. Where the others
// can do without it, its type is checked when it is called, and not by the compiler.
func (s *solution) bind(f *value.Signature, add func(string, ...any)) string {
	declared, _ := s.declaration(f.Name).(*ast.FuncDecl)
	switch {
	case f.Role == value.Method:
		add("if $object == nil { $.Unmade(); return }")
		add("$o, $ok := $object.(interface{ %s%s }); if !$ok { %s }", f.Name, functionType(f), s.missing(f))
		return "$o." + f.Name
	case len(s.Functions()) == 1 || f.Role == value.Constructor || declared != nil && declared.Type.TypeParams != nil:
		add("var $f func%s = %s", functionType(f), f.Name)
	default:
		add("$f, $ok := interface{}(%s).(func%s); if !$ok { %s }", f.Name, functionType(f), s.missing(f))
	}
	return "$f"
}

// functionType spells the parameters and the results of a function.
func functionType(f *value.Signature) string {
	var params []string
	for i, param := range f.Params {
		params = append(params, fmt.Sprintf("$a%d %s", i, spell(param.Type)))
	}
	return fmt.Sprintf("(%s) (%s)", strings.Join(params, ", "), strings.Join(resultTypes(f), ", "))
}

func resultTypes(f *value.Signature) (types []string) {
	for _, result := range f.Results {
		types = append(types, spell(result.Type))
	}
	if f.Role == value.Constructor {
		types = append(types, f.Receiver)
	}
	if f.Fails {
		types = append(types, "error")
	}
	return types
}

// missing returns the code that reports a function which is not declared as it should be.
func (s *solution) missing(f *value.Signature) string {
	message, at := "the exercise needs exactly: func "+f.String(), s.declaredAt(f)
	if !at.IsValid() {
		message = "there is no function " + f.Name + "; " + message
	}
	// In the glue, a plain $ stands for the prefix.
	return strings.ReplaceAll(fmt.Sprintf("$.Missing(%q, %q, %d)", message, strings.ReplaceAll(s.set.PositionFor(at, false).Filename, "$", "\x00"), s.line(at)), `\x00`, `\x24`)
}

// declaredAt returns where the solution declares a function or a method of that name, if it does.
func (s *solution) declaredAt(f *value.Signature) token.Pos {
	if declared := s.declaration(f.Name); declared != nil && f.Role != value.Method {
		return declared.Pos()
	}
	for _, file := range s.files {
		for _, declaration := range file.file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && f.Role == value.Method && method.Recv != nil && method.Name.Name == f.Name {
				return method.Pos()
			}
		}
	}
	return token.NoPos
}

// recorder returns the class that a generator is given. Its methods report their
// arguments, and return zeros.
func (g *glue) recorder(class *value.Declarations) string {
	code := "type " + class.Class + " struct{}\n"
	for i, f := range class.Functions {
		head, ending := "(*"+class.Class+") "+f.Name, "return"
		if f.Role == value.Constructor {
			head, ending = f.Name, "$r0 = "+strings.Replace(f.Receiver, "*", "&", 1)+"{}; return"
		}
		var params, results []string
		body := fmt.Sprintf("$.Begin('C'); $.PutInt(%d); $.PutLength('l', %d)", i, len(f.Params))
		for n, param := range f.Params {
			params, body = append(params, fmt.Sprintf("$a%d %s", n, spell(param.Type))), body+fmt.Sprintf("; %s($a%d)", g.writer(param.Type), n)
		}
		for n, result := range resultTypes(f) {
			results = append(results, fmt.Sprintf("$r%d %s", n, result))
		}
		code += fmt.Sprintf("func %s(%s) (%s) { %s; $.Queue(); %s }\n", head, strings.Join(params, ", "), strings.Join(results, ", "), body, ending)
	}
	return code
}
