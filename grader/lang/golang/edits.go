package golang

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"

	"example.com/etude/grader/lang"
)

func findEdits(source string, _ lang.Evaluate) (edits []lang.Edit, _ error) {
	slips := map[string][]string{
		"<": {"<="}, "<=": {"<"}, ">": {">="}, ">=": {">"}, "==": {"!="}, "!=": {"=="}, "&&": {"||"}, "||": {"&&"},
		"+": {"-"}, "-": {"+"}, "*": {"+"}, "/": {"*"}, "%": {"/"}, "<<": {">>"}, ">>": {"<<"}, "&": {"|"}, "|": {"&"}, "^": {"|"},
		"+=": {"-=", "="}, "-=": {"+="}, "*=": {"+="}, "|=": {"="}, "++": {"--"}, "--": {"++"}, "!": {""},
		"true": {"false"}, "false": {"true"}, "min": {"max"}, "max": {"min"}, "break": {"continue"}, "continue": {"break"},
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	add := func(start, end token.Pos, with string) {
		edits = append(edits, lang.Edit{Start: int(start - file.FileStart), End: int(end - file.FileStart), With: with})
	}
	swap := func(at token.Pos, word string) {
		for _, with := range slips[word] {
			add(at, at+token.Pos(len(word)), with)
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			swap(node.OpPos, node.Op.String())
		case *ast.UnaryExpr:
			swap(node.OpPos, node.Op.String())
		case *ast.AssignStmt:
			swap(node.TokPos, node.Tok.String())
		case *ast.IncDecStmt:
			swap(node.TokPos, node.Tok.String())
		case *ast.BranchStmt:
			swap(node.TokPos, node.Tok.String())
		case *ast.Ident:
			swap(node.Pos(), node.Name)
		case *ast.BasicLit:
			if n, err := strconv.ParseInt(node.Value, 0, 64); err == nil {
				add(node.Pos(), node.End(), operand(n+1))
				add(node.Pos(), node.End(), operand(n-1))
			}
		case *ast.IfStmt:
			// The condition stays, so that its variables are still used.
			add(node.Cond.Pos(), node.Cond.End(), "false && ("+source[node.Cond.Pos()-file.FileStart:node.Cond.End()-file.FileStart]+")")
		case *ast.BlockStmt:
			for _, statement := range node.List {
				if canBeLeftOut(statement) {
					add(statement.Pos(), statement.End(), "")
				}
			}
		}
	}
	return edits, nil
}

// operand writes a number so that it can follow any operator.
func operand(n int64) string {
	if n < 0 {
		return fmt.Sprintf("(%d)", n)
	}
	return fmt.Sprint(n)
}

func canBeLeftOut(statement ast.Stmt) bool {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		return statement.Tok != token.DEFINE
	case *ast.ExprStmt, *ast.IncDecStmt:
		return true
	}
	return false
}
