package tex

import (
	"fmt"
	"slices"
	"strings"
)

// verbatims are the environments that hold code.
const verbatims = "verbatim|Verbatim|lstlisting|minted"

// floats are those whose captions are numbered, by what they are called. A part of one has no number of its own.
var floats = map[string]string{"figure": "Figure", "wrapfigure": "Figure", "table": "Table", "subfigure": ""}

func (c *converter) environment(name string, s *scanner) string {
	if slices.Contains(strings.Split(verbatims, "|"), name) {
		if s.option(); name == "minted" {
			s.argument()
		}
		return "\n\n" + CodeBlock(strings.TrimRight(strings.TrimPrefix(s.until(`\end{`+name+`}`), "\n"), " \t")) + "\n"
	}
	body := &scanner{s.environment(name)}
	if _, isOwn := c.macros["end"+name]; isOwn && c.expand(name, body) {
		return c.text(body.rest + `\end` + name)
	}
	body.options()
	if float, ok := floats[strings.TrimSuffix(name, "*")]; ok {
		defer func(outer string) { c.float = outer }(c.float)
		c.float = float
	}
	converted := ""
	switch name = strings.TrimSuffix(name, "*"); name {
	case "itemize", "enumerate", "description":
		converted = c.list(body.rest, name == "enumerate")
	case "tabular", "longtable", "tabularx":
		if name == "tabularx" { // its width comes first
			body.argument()
		}
		body.argument()
		converted = c.table(body.rest)
	case "equation", "align", "gather", "displaymath", "eqnarray", "multline":
		return c.display(body.rest)
	case "quote", "quotation":
		converted = "> " + strings.ReplaceAll(c.block(body.rest), "\n", "\n> ")
	case "Input", "Output", "Interaction", "Explanation":
		converted = "## " + name + "\n\n" + c.block(body.rest)
	case "tikzpicture":
		c.unknown(name)
	case "comment":
	default:
		count, ok := wrappers[name]
		for ; count > 0; count-- {
			body.argument()
		}
		if converted = c.block(body.rest); !ok {
			c.unknown(name)
		}
	}
	return "\n\n" + converted + "\n\n"
}

func (c *converter) list(source string, numbered bool) (list string) {
	for i, item := range split(source, `\item`)[1:] {
		mark, s := "- ", &scanner{strings.TrimSpace(item)}
		if numbered {
			mark = fmt.Sprint(i+1, ". ")
		}
		content := strings.TrimSpace(c.style("**", s.option()) + " " + c.block(s.rest))
		list += mark + strings.ReplaceAll(content, "\n", "\n"+strings.Repeat(" ", len(mark))) + "\n"
	}
	return list
}

func (c *converter) table(source string) string {
	var rows [][]string
	width := 0
	for _, row := range split(source, `\\`) {
		var cells []string
		for _, cell := range split(row, "&") {
			cells = append(cells, strings.ReplaceAll(c.line(cell), "|", `\|`))
		}
		if strings.Join(cells, "") != "" {
			rows, width = append(rows, cells), max(width, len(cells))
		}
	}
	if len(rows) == 0 {
		return ""
	}
	table := ""
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, width)) {
		table += "| " + strings.Join(append(row, make([]string, width-len(row))...), " | ") + " |\n"
	}
	return table
}
