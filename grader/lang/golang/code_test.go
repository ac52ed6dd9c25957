package golang_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/value"
)

func TestACallCanBePasted(t *testing.T) {
	const declarations = "type Node struct { Key int; Next *Node }\ntype Grid [][]float64"
	for _, c := range [][3]string{
		{"F(g Grid, words []string)", `F([[9.0], []], ["a\n"])`, `F(Grid{{9.0}, {}}, []string{"a\n"})`},
		{"F(n *Node, k *int)", `F(Node(1, Node(2, None)), 5)`, `F(&Node{Key: 1, Next: &Node{Key: 2, Next: nil}}, &[]int{5}[0])`},
		{"F(m map[string][2]int, r rune)", `F({"a": [1, 2]}, "'")`, `F(map[string][2]int{"a": {1, 2}}, '\'')`},
	} {
		signature := gradertest.Must(value.ParseSignature(c[0]+" int", declarations))(t)
		args := gradertest.Must(gradertest.Must(value.ParseCall(c[1]))(t).Arguments(signature))(t)
		got, set := golang.Language.Style.Source(signature, args), token.NewFileSet()
		file := gradertest.Must(parser.ParseFile(set, "", "package p\n"+declarations+"\nfunc "+c[0]+" { "+got+" }", 0))(t)
		if _, err := new(types.Config).Check("p", set, []*ast.File{file}, nil); err != nil || got != c[2] {
			t.Errorf("got %s, want %s: %v", got, c[2], err)
		}
	}
}
