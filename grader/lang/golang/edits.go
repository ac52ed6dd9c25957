package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"

	"example.com/etude/grader/lang"
)

func findEdits(source string, _ lang.Evaluate) (edits []lang.Edit, _ error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	add := func(start, end token.Pos, with string) {
		edits = append(edits, lang.Edit{Start: int(start - file.FileStart), End: int(end - file.FileStart), With: with})
	}
	swap := func(at token.Pos, word string) {
		for _, with := range lang.Slips[word] {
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
				for _, with := range lang.OffByOne(n, "") {
					add(node.Pos(), node.End(), with)
				}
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

func canBeLeftOut(statement ast.Stmt) bool {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		return statement.Tok != token.DEFINE
	case *ast.ExprStmt, *ast.IncDecStmt:
		return true
	}
	return false
}
