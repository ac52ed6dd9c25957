package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// This file charges for the built-ins and operators that the compiler does in
// place or in assembly. Those that it leaves to the runtime's Go code are in
// patches.go. No type is known here, so the compiler supplies each size, through
// unsafe.Sizeof, which does not evaluate its operand.

// itemSize returns code for the size of a slice's items.
func (r *rewriter) itemSize(slice ast.Expr) string {
	if text := r.quote(slice); text != "" {
		return r.code("unsafe.Sizeof((%s)[0])", text)
	}
	return "8"
}

// before puts a charge ahead of the statement that the last of the nodes is in,
// unless that is a compound one or the head of one.
func (r *rewriter) before(parents []ast.Node, format string, args ...any) {
	for i, parent := range slices.Backward(parents) {
		switch statement := parent.(type) {
		case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.SendStmt:
		case *ast.DeclStmt:
			if len(statement.Decl.(*ast.GenDecl).Specs) > 1 { // one may name another
				return
			}
		case ast.Stmt:
			return
		default:
			continue
		}
		switch list := parents[i-1].(type) {
		case *ast.BlockStmt, *ast.CaseClause:
			r.insert(parent.Pos(), r.code(format, args...)+";")
		case *ast.CommClause:
			if list.Comm != parent {
				r.insert(parent.Pos(), r.code(format, args...)+";")
			}
		}
		return
	}
}

// chargeOperations charges for copy, append with ..., clear and comparisons, in
// a solution or in the standard library.
func (r *rewriter) chargeOperations() {
	ast.PreorderStack(r.file, nil, func(node ast.Node, parents []ast.Node) bool {
		if !r.isCharged(node) {
			return true
		}
		switch node := node.(type) {
		case *ast.BinaryExpr:
			r.chargeComparison(node)
		case *ast.CallExpr:
			switch parents[len(parents)-1].(type) {
			case *ast.DeferStmt, *ast.GoStmt: // a wrapped call would run at once
			default:
				r.chargeBuiltin(node, parents)
			}
		}
		return true
	})
}

func (r *rewriter) chargeBuiltin(call *ast.CallExpr, parents []ast.Node) {
	switch name, args := r.builtin(call), call.Args; {
	case name == "copy" && len(args) == 2:
		r.wrap(call, r.code("meter.Items("), ", "+r.itemSize(args[0])+")")
	case name == "append" && len(args) == 2 && call.Ellipsis.IsValid() && r.builtin(args[1]) != "make" && r.predeclared(args[1]) == "":
		r.wrap(args[1], r.code("meter.All("), ", "+r.itemSize(args[0])+")")
	case name == "clear" && len(args) == 1 && r.isVariable(args[0]) && r.predeclared(&ast.Ident{NamePos: call.Pos(), Name: "len"}) != "":
		charge := "meter.Items"
		if r.isFixed(args[0]) {
			charge = "meter.Table"
		}
		// Only a loop gets at an item of both a slice and a map.
		r.before(parents, "for _, %[1]s := range (%[2]s) { "+charge+"(len(%[2]s), unsafe.Sizeof(%[1]s)); break }", r.prefix+"item", r.quote(args[0]))
	}
}

// chargeComparison leaves out what is compared with a constant or with the
// result of a call, since making that result has been paid for.
func (r *rewriter) chargeComparison(e *ast.BinaryExpr) {
	if e.Op.Precedence() != token.EQL.Precedence() || r.quote(e) == "" {
		return
	}
	var operands []string
	for _, operand := range []ast.Expr{e.X, e.Y} {
		if r.builtin(operand) == "string" && len(operand.(*ast.CallExpr).Args) == 1 { // which copies nothing here
			operand = operand.(*ast.CallExpr).Args[0]
		} else if r.holdsNumbers(operand) {
			return
		}
		if !r.isVariable(operand) {
			return
		}
		operands = append(operands, r.quote(operand))
	}
	order := "0 != 0" // true and false can be redeclared
	if e.Op != token.EQL && e.Op != token.NEQ {
		order = "0 == 0"
	}
	r.wrap(e, r.code("(meter.Compared(%s, %s, %s) == 0 && ", operands[0], operands[1], order), ")")
}

// chargeMemory charges a solution for make, and for zeroing and copying large
// arrays. The standard library is charged only for filling what it makes, so
// that a generous buffer is free.
func (r *rewriter) chargeMemory() {
	arrays := slices.ContainsFunc(r.trees(), hasLargeArray)
	if arrays {
		r.functions(r.chargeParameters)
	}
	ast.PreorderStack(r.file, nil, func(node ast.Node, parents []ast.Node) bool {
		if !r.isCharged(node) {
			return true
		}
		if e, ok := node.(ast.Expr); ok && r.builtin(e) == "make" {
			r.chargeMake(e.(*ast.CallExpr), parents)
		} else if arrays {
			r.chargeArray(node, parents)
		}
		return true
	})
}

func (r *rewriter) chargeMake(call *ast.CallExpr, parents []ast.Node) {
	if len(call.Args) < 2 {
		return
	}
	size, n := "16", call.Args[len(call.Args)-1] // for a map, a channel or a named type
	if slice, ok := call.Args[0].(*ast.ArrayType); ok && r.quote(slice) != "" {
		size = r.code("unsafe.Sizeof(%s{}[0])", r.quote(slice))
	}
	if !r.isFixed(n) {
		r.wrap(n, r.code("meter.Made("), ", "+size+")")
	} else if r.quote(n) != "" {
		r.before(parents, "meter.Table(meter.Int(%s), %s)", r.quote(n), size)
	}
}

func (r *rewriter) chargeParameters(f function) {
	for _, field := range slices.Concat(fieldsOf(f.receiver), fieldsOf(f.Params)) {
		for _, name := range field.Names {
			if name.Name != "_" && !r.holdsNumbers(field.Type) {
				r.insert(f.body.Lbrace+1, r.code("meter.Value(unsafe.Sizeof(%s));", name.Name))
			}
		}
	}
}

func (r *rewriter) chargeArray(node ast.Node, parents []ast.Node) {
	var zeroed ast.Expr
	var copied []ast.Expr
	switch node := node.(type) {
	case *ast.ValueSpec:
		zeroed, copied = node.Type, node.Values
	case *ast.CompositeLit:
		zeroed, copied = node.Type, node.Elts
	case *ast.AssignStmt:
		copied = node.Rhs
	case *ast.ReturnStmt:
		copied = node.Results
	case *ast.SendStmt:
		copied = []ast.Expr{node.Value}
	case *ast.CallExpr:
		if r.builtin(node) == "append" {
			copied = node.Args
		}
	}
	parents = append(parents, node)
	if array, ok := zeroed.(*ast.ArrayType); ok && isLargeArray(array) && r.quote(array) != "" {
		r.before(parents, "meter.Table(1, unsafe.Sizeof(%s{}))", r.quote(array))
	}
	for _, value := range copied {
		if field, ok := value.(*ast.KeyValueExpr); ok {
			value = field.Value
		}
		if r.isVariable(value) && !r.holdsNumbers(value) {
			r.before(parents, "meter.Value(unsafe.Sizeof(%s))", r.quote(value))
		}
	}
}

// replaceClockSeeds makes a generator that is seeded from the clock or the
// process's id as repeatable as one that is not seeded.
func (r *rewriter) replaceClockSeeds() {
	for node := range ast.Preorder(r.file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		pkg, name := r.member(call.Fun)
		method, _ := call.Fun.(*ast.SelectorExpr)
		if strings.HasPrefix(pkg, "math/rand") && (name == "NewSource" || name == "NewPCG") || method != nil && method.Sel.Name == "Seed" {
			for _, seed := range call.Args {
				if r.readsClock(seed) {
					r.wrap(seed, r.code("meter.Seed("), ")")
				}
			}
		}
	}
}
