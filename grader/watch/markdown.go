package watch

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	tables "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"example.com/etude/grader/pane"
	"example.com/etude/grader/text"
)

// markdown is a statement's source, which lays itself out for a terminal.
type markdown []byte

func (m markdown) parse() ast.Node {
	return parser.New(parser.WithExtensions(extension.NewTableParser())).Parse(m)
}

func (m markdown) lines(width int) []string { return m.blocks(m.parse(), width, false) }

// blocks lays out the children of a node, with blank lines between unless tight.
func (m markdown) blocks(parent ast.Node, width int, tight bool) (lines []string) {
	for node := range parent.Children() {
		block := m.block(node, width)
		if len(lines) > 0 && len(block) > 0 && !tight {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

func (m markdown) block(node ast.Node, width int) (lines []string) {
	switch node := node.(type) {
	case *ast.Heading:
		return wrap(m.inline(node, color.Bold), width)
	case *ast.Paragraph:
		return wrap(m.inline(node), width)
	case *tables.Table:
		return layOutTable(m.rows(node), width)
	case *ast.CodeBlock:
		return hang("  ", wrap(text.Safe(node.Value.Str(m)), width-2))
	case *ast.HTMLBlock:
		if node.HTMLBlockKind != ast.HTMLBlockKind2 { // a comment
			return wrap(text.Safe(node.Value.Str(m)), width)
		}
	case *ast.Blockquote:
		for _, line := range m.blocks(node, width-2, false) {
			lines = append(lines, paint("│ ", color.Faint)+line)
		}
	case *ast.ThematicBreak:
		return []string{pane.Rule(width)}
	case *ast.List:
		number := node.Start
		for item := range node.Children() {
			mark := "• "
			if node.IsOrdered() {
				mark = fmt.Sprint(number, ". ")
			}
			number++
			lines = append(lines, hang(mark, m.blocks(item, width-ansi.StringWidth(mark), node.IsTight))...)
		}
	}
	return lines
}

// rows returns the cells of a table, or of a part of one.
func (m markdown) rows(parent ast.Node) (rows [][]string) {
	var row []string
	for node := range parent.Children() {
		if _, isCell := node.(*tables.TableCell); isCell {
			row = append(row, m.inline(node))
		} else {
			rows = append(rows, m.rows(node)...)
		}
	}
	if row != nil {
		rows = append(rows, row)
	}
	return rows
}

// inline returns the text in a node.
func (m markdown) inline(parent ast.Node, style ...color.Attribute) string {
	var out strings.Builder
	// Safe comes after decoding, since an entity can spell a control character.
	write := func(s string, more ...color.Attribute) {
		out.WriteString(paint(text.Safe(s), append(more, style...)...))
	}
	for node := range parent.Children() {
		switch node := node.(type) {
		case *ast.Text:
			write(node.Value.Value(m))
			if node.HardLineBreak() {
				out.WriteString("\n")
			} else if node.SoftLineBreak() {
				out.WriteString(" ")
			}
		case *ast.CodeSpan:
			code := strings.ReplaceAll(node.Value.Value(m), "\n", " ")
			if color.NoColor {
				code = "`" + code + "`"
			}
			write(code, color.FgCyan)
		case *ast.Emphasis:
			out.WriteString(m.inline(node, append(style, color.Italic)...))
		case *ast.Strong:
			out.WriteString(m.inline(node, append(style, color.Bold)...))
		case *ast.Link:
			out.WriteString(m.inline(node, style...))
			write(" ("+node.Destination.Value(m)+")", color.Faint)
		case *ast.Image:
			out.WriteString(m.inline(node, style...))
			write(" (picture: "+node.Destination.Value(m)+")", color.Faint)
		case *ast.AutoLink:
			write(node.Label.Value(m))
		case *ast.RawHTML:
			if raw := node.Value.Str(m); !strings.HasPrefix(raw, "<!--") {
				write(raw) // in a statement, <int> is more often a type than a tag
			}
		}
	}
	return out.String()
}
