package author

import (
	"context"
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// goEdits returns the slips that could be made in a Go source that parses.
// Those that do not compile are dropped later.
func goEdits(source string) (edits []edit) {
	slips := map[string][]string{
		"<": {"<="}, "<=": {"<"}, ">": {">="}, ">=": {">"}, "==": {"!="}, "!=": {"=="}, "&&": {"||"}, "||": {"&&"},
		"+": {"-"}, "-": {"+"}, "*": {"+"}, "/": {"*"}, "%": {"/"}, "<<": {">>"}, ">>": {"<<"}, "&": {"|"}, "|": {"&"}, "^": {"|"},
		"+=": {"-=", "="}, "-=": {"+="}, "*=": {"+="}, "|=": {"="}, "++": {"--"}, "--": {"++"}, "!": {""},
		"true": {"false"}, "false": {"true"}, "min": {"max"}, "max": {"min"}, "break": {"continue"}, "continue": {"break"},
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	add := func(start, end token.Pos, with string) {
		edits = append(edits, edit{int(start - file.FileStart), int(end - file.FileStart), with})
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
				add(node.Pos(), node.End(), goNumber(n+1))
				add(node.Pos(), node.End(), goNumber(n-1))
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
	return edits
}

// goNumber writes a number so that it can follow any operator.
func goNumber(n int64) string {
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

//go:embed edits.py
var pythonEditor string

// pythonEdits has Python's own parser find the slips.
func pythonEdits(ctx context.Context, g *grader.Grader, source string) (edits []edit, err error) {
	signature, err := value.ParseSignature("Edits(source string) []Edit", "type Edit struct { Start, End int; Text string }")
	if err != nil {
		return nil, err
	}
	editor := lang.Source{Files: []lang.File{{Name: "edits.py", Text: pythonEditor}}, Signature: signature, Memory: lang.BuildMemory, Helper: true}
	found, err := g.Runner.Evaluate(ctx, python.Language, editor, run.Call{Time: time.Minute, Output: course.MaxData, Result: value.MaxBytes}, source)
	if err != nil {
		return nil, fmt.Errorf("the Python reference could not be mutated: %w", err)
	}
	for _, item := range found.([]any) {
		fields := item.([]any)
		edits = append(edits, edit{int(fields[0].(int64)), int(fields[1].(int64)), fields[2].(string)})
	}
	return edits, nil
}
