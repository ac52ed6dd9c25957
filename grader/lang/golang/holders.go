package golang

import (
	"go/ast"
	"go/token"
	"strings"

	"example.com/etude/grader/lang"
)

// This file tells, for the outline, which functions an expression may hold and what its type is.

// holder returns the part of the solution's own function, variable or member that an expression is, or is an item of.
func (o *outliner) holder(e ast.Expr) (part int, ok bool) {
	switch e := e.(type) {
	case *ast.FuncLit:
		return o.part(partKey{node: e}), true
	case *ast.Ident:
		if in := o.scopes.find(e); in.kind != token.ILLEGAL {
			return o.part(partKey{name: e.Name, from: in.from}), true
		}
	case *ast.SelectorExpr:
		key := partKey{name: e.Sel.Name, of: o.typeOf(e.X, 0)}
		if o.methods[key] != nil {
			return o.part(key), true
		} else if key.of != foreign && o.members[key.name] {
			return o.part(partKey{name: key.name}), true
		}
	default:
		if inner := unwrapped(e); inner != nil {
			return o.holder(inner)
		}
	}
	return 0, false
}

// unwrapped returns the x of (x), *x, &x, x[i] and x[T, U].
func unwrapped(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return e.X
	case *ast.StarExpr:
		return e.X
	case *ast.UnaryExpr:
		return e.X
	case *ast.IndexExpr:
		return e.X
	case *ast.IndexListExpr:
		return e.X
	}
	return nil
}

func (o *outliner) assign(target, source ast.Expr) {
	if holder, ok := o.holder(target); ok {
		o.hold(holder, source)
	}
}

// hold notes that a variable may have the functions in an expression.
func (o *outliner) hold(holder int, e ast.Expr) {
	switch e := e.(type) {
	case *ast.CompositeLit:
		for _, item := range e.Elts {
			o.hold(holder, item)
		}
	case *ast.KeyValueExpr:
		o.hold(holder, e.Value)
	case *ast.CallExpr: // it may wrap the function that it is given
		for _, arg := range e.Args {
			if o.isFunction(arg) {
				o.hold(holder, arg)
			}
		}
	default:
		if held, ok := o.holder(e); ok {
			o.link(holder, held, lang.Calls, e)
		}
	}
}

func (o *outliner) call(part int, call *ast.CallExpr) {
	if callee, ok := o.holder(call.Fun); ok {
		o.link(part, callee, lang.Calls, call)
	}
	for _, arg := range call.Args {
		callee, isNamed := call.Fun.(*ast.Ident)
		if given, ok := arg.(*ast.Ident); ok && isNamed && given.Name == callee.Name { // as in again(again, n-1)
			o.link(part, part, lang.Calls, call)
		} else if held, ok := o.holder(arg); ok && o.isFunction(arg) {
			o.link(part, held, lang.Calls, call)
		}
	}
}

func (o *outliner) isFunction(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncLit, *ast.FuncType:
		return true
	case *ast.Ident:
		in := o.scopes.find(e)
		_, isNamed := in.origin.(*ast.Ident)
		return in.kind == token.FUNC || !isNamed && o.isFunction(in.origin)
	case *ast.SelectorExpr:
		return o.methods[partKey{name: e.Sel.Name, of: o.typeOf(e.X, 0)}] != nil
	}
	return false
}

// foreign stands for any type of the library's.
const foreign = "."

// typeOf returns the name of the type that a type or a value is, points to or has items of. It is "" if that is not plain.
func (o *outliner) typeOf(e ast.Expr, depth int) string {
	if depth++; depth > 12 {
		return ""
	}
	switch e := e.(type) {
	case *ast.Ident:
		switch in := o.scopes.find(e); in.kind {
		case token.TYPE:
			return e.Name
		case token.FUNC:
			return o.resultType(o.declaration(e.Name), depth)
		default:
			return o.typeOf(in.origin, depth)
		}
	case *ast.SelectorExpr:
		key := partKey{name: e.Sel.Name, of: o.typeOf(e.X, depth)}
		if pkg, _ := o.member(e); pkg != "" {
			return foreign
		} else if method := o.methods[key]; method != nil {
			return o.resultType(method, depth)
		} else if types := o.fields[key.name]; len(types) == 1 {
			return o.typeOf(types[0], depth)
		}
	case *ast.CallExpr:
		if name, ok := e.Fun.(*ast.Ident); ok && len(e.Args) > 0 && !o.scopes.declares(name) { // new, make or append
			return o.typeOf(e.Args[0], depth)
		} else if pkg, name := o.member(e.Fun); pkg == "" || strings.HasPrefix(name, "New") { // the others may hand back what they are given
			return o.typeOf(e.Fun, depth)
		}
	case *ast.CompositeLit:
		return o.typeOf(e.Type, depth)
	case *ast.TypeAssertExpr:
		return o.typeOf(e.Type, depth)
	case *ast.ArrayType:
		return o.typeOf(e.Elt, depth)
	case *ast.MapType:
		return o.typeOf(e.Value, depth)
	case *ast.IndexExpr:
		name := o.typeOf(e.X, depth)
		if spec, ok := o.declaration(name).(*ast.TypeSpec); ok && spec.TypeParams == nil && o.typeOf(spec.Type, depth) != "" {
			return o.typeOf(spec.Type, depth) // an item of a named slice or map
		}
		return name
	case nil:
	default:
		return o.typeOf(unwrapped(e), depth)
	}
	return ""
}

func (o *outliner) resultType(declaration ast.Node, depth int) string {
	if f, ok := declaration.(*ast.FuncDecl); ok && f.Type.Results.NumFields() > 0 {
		return o.typeOf(f.Type.Results.List[0].Type, depth)
	}
	return ""
}
