// Package tex turns the LaTeX of a problem's statement into Markdown that reads well
// in a terminal. Formulas become plain text.
package tex

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/etude/grader/text"
)

// A Document is a converted statement.
type Document struct {
	Title, Markdown string
	Unknown         []string // the commands and environments that could not be converted
}

type converter struct {
	Document
	include    func(name string) string
	macros     map[string]macro
	expansions int // of macros and included files, which may be circular
	depth      int
	inCode     bool // nothing is to be escaped, or marked up

	float    string         // "Figure" or "Table", inside of one
	captions map[string]int // how many of each there have been
	labels   map[string]int // the numbers of those that have one
}

const (
	maxExpansions = 2000
	maxDepth      = 100
)

var (
	comment = text.Pattern(`(?s)\\begin\{(?:` + verbatims + `)\}.*?\\end\{(?:` + verbatims + `)\}|` +
		`\\(?:verb|lstinline)(?:\|[^|]*\||\+[^+]*\+|![^!]*!|"[^"]*"|=[^=]*=|/[^/]*/)|\\(?:url|href)\{[^}]*\}|\\.|%[^\n]*(?:\n[ \t]*)?\n?`)
	gaps = text.Pattern(`[ \t]*\n(?:[ \t]*\n)+`)
)

func newConverter(include func(string) string, labels map[string]int) *converter {
	return &converter{include: include, macros: map[string]macro{}, captions: map[string]int{}, labels: labels}
}

// Convert converts a statement. include returns a file that it reads, or "".
func Convert(source string, include func(name string) string) Document {
	if _, body, isWhole := strings.Cut(source, `\begin{document}`); isWhole {
		source, _, _ = strings.Cut(body, `\end{document}`)
	}
	var c *converter
	labels := map[string]int{}
	for range 2 { // as with TeX, since a reference may come before its label
		c = newConverter(include, labels)
		c.Markdown = c.block(stripComments(source))
	}
	return c.Document
}

func stripComments(source string) string {
	return comment().ReplaceAllStringFunc(source, func(match string) string {
		if match[0] != '%' {
			return match
		} else if strings.Count(match, "\n") > 1 { // an empty line still ends the paragraph
			return "\n\n"
		}
		return ""
	})
}

// block converts paragraphs, and leaves one empty line between them.
func (c *converter) block(source string) string {
	parts := strings.Split(c.text(source), "```")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = gaps().ReplaceAllString(parts[i], "\n\n")
	}
	return norm.NFC.String(strings.TrimSpace(strings.Join(parts, "```")))
}

// line converts what must stay on one line.
func (c *converter) line(source string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(c.text(source), "\\\n", " ")), " ")
}

func (c *converter) unknown(name string) {
	if !slices.Contains(c.Unknown, name) {
		c.Unknown = append(c.Unknown, name)
	}
}

var ligatures = []string{"``", "“", "''", "”", "`", "'", "---", "—", "--", "–", "~", " ", "<<", "«", ">>", "»"}

func (c *converter) text(source string) string {
	if c.depth++; c.depth > maxDepth {
		c.depth--
		return c.escape(source)
	}
	defer func() { c.depth-- }()
	var out strings.Builder
	for s := (&scanner{source}); s.rest != ""; {
		out.WriteString(c.next(s))
	}
	return out.String()
}

func (c *converter) next(s *scanner) string {
	switch {
	case s.take("$$"):
		return c.display(s.until("$$"))
	case s.take(`\[`):
		return c.display(s.until(`\]`))
	case s.take("$"):
		return c.escape(c.formula(s.balanced("\x00", "$")))
	case s.take(`\(`):
		return c.escape(c.formula(s.until(`\)`)))
	case s.take(`\`):
		return c.command(s.name(), s)
	case s.take("{"):
		return c.text(s.balanced("{", "}"))
	case s.take("}"):
		return ""
	case s.take("\n"):
		s.skipSpace() // or Markdown would take the line for code
		return "\n"
	}
	if code := plainCode().FindString(s.rest); code != "" && !c.inCode {
		s.take(code)
		return code
	}
	for i := 0; i < len(ligatures) && (!c.inCode || s.rest[0] == '~'); i += 2 {
		if s.take(ligatures[i]) {
			return ligatures[i+1]
		}
	}
	return c.escape(s.char())
}

// plainCode is Markdown's code, which authors write in TeX out of habit.
var plainCode = text.Pattern("^`[\\w-]+`")

var markup = text.Pattern("[*`\\\\]|<[A-Za-z/]|\\b_")

func (c *converter) escape(plain string) string {
	if c.inCode {
		return plain
	}
	return markup().ReplaceAllString(plain, `\$0`)
}

func (c *converter) display(source string) string {
	return "\n\n" + CodeBlock(c.formula(source)) + "\n"
}

// CodeBlock returns Markdown that shows a text as it is.
func CodeBlock(content string) string {
	fence := "```"
	for strings.Contains(content, fence) {
		fence += "```"
	}
	return fence + "text\n" + strings.TrimSuffix(content, "\n") + "\n" + fence + "\n"
}

// style returns text between two of Markdown's marks.
func (c *converter) style(mark, source string) string {
	if c.inCode {
		return c.text(source)
	}
	c.inCode = mark == "`"
	content := c.line(source)
	if c.inCode = false; content == "" {
		return c.text(source)
	} else if mark == "`" && strings.Contains(content, mark) {
		return "`` " + content + " ``"
	}
	// Markdown wants a last space outside of the marks.
	return mark + content + mark + source[len(strings.TrimSuffix(source, " ")):]
}

func (c *converter) command(name string, s *scanner) string {
	if c.expand(name, s) {
		return ""
	} else if mark, ok := styles[name]; ok {
		return c.style(mark, s.argument())
	} else if mark, ok := switches[name]; ok { // it holds up to the end of the group
		rest := s.rest
		s.rest = ""
		return c.style(mark, rest)
	} else if count, ok := layout[name]; ok {
		for s.options(); count > 0; count-- {
			s.options()
			s.argument()
		}
		s.skipSpace()
		return ""
	} else if accent, ok := accents[name]; ok {
		if letter := c.text(s.argument()); letter != "" {
			return strings.ReplaceAll(letter, "ı", "i") + accent
		}
		return name
	} else if letter, ok := letters[name]; ok {
		s.skipSpace()
		return letter
	} else if symbol, ok := symbols[name]; ok {
		return c.escape(symbol)
	}
	return c.structure(name, s)
}

func (c *converter) structure(name string, s *scanner) string {
	switch name {
	case "begin":
		return c.environment(s.argument(), s)
	case "problemname":
		if s.skipSpace(); strings.HasPrefix(s.rest, "{") { // it is optional
			c.inCode = true
			c.Title, c.inCode = c.line(s.argument()), false
		}
	case "section", "subsection", "subsubsection", "paragraph":
		return "\n\n" + strings.Repeat("#", 2+strings.Count(name, "sub")+2*strings.Count(name, "par")) + " " + c.line(s.argument()) + "\n\n"
	case `\`, "newline":
		s.option()
		if next := strings.TrimLeft(s.rest, " \t"); next != "" && !strings.HasPrefix(next, "\n\n") && next != "\n" {
			s.rest = strings.TrimLeft(next, " \t\n")
			return "\\\n"
		}
	case "par":
		return "\n\n"
	case "verb", "lstinline":
		if s.take("{") {
			return "`" + s.balanced("{", "}") + "`"
		}
		return "`" + s.until(s.char()) + "`"
	case "verbatiminput", "lstinputlisting":
		s.option()
		return "\n\n" + CodeBlock(c.include(s.argument())) + "\n"
	case "enquote":
		return "“" + c.line(s.argument()) + "”"
	case "textsuperscript":
		return script("^", c.line(s.argument()))
	case "vskip", "hskip", "itemsep", "parskip":
		s.take(length().FindString(s.rest))
	case "iffalse":
		_, otherwise, _ := strings.Cut(s.conditional(), `\else`)
		return c.text(otherwise)
	case "ifplastex": // for the web, and not for print
		branch, _, _ := strings.Cut(s.conditional(), `\else`)
		return c.text(branch)
	case "url":
		return "<" + s.argument() + ">"
	case "href":
		address := s.argument()
		return "[" + c.line(s.argument()) + "](" + address + ")"
	case "footnote", "footnotetext":
		return " (" + c.line(s.argument()) + ")"
	case "caption", "subcaption":
		heading := ""
		if s.option(); c.float != "" {
			c.captions[c.float]++
			heading = c.float + " " + strconv.Itoa(c.captions[c.float]) + ": "
		}
		return "\n\n" + heading + c.line(s.argument()) + "\n\n"
	case "subfloat", "subfigure":
		caption := c.line(s.option())
		return c.text(s.argument()) + "\n\n" + caption + "\n\n"
	case "label":
		if label := s.argument(); c.float != "" {
			c.labels[label] = c.captions[c.float]
		}
	case "epigraph":
		return "\n\n> " + c.line(s.argument()) + " — " + c.line(s.argument()) + "\n\n"
	case "includegraphics":
		s.option()
		return "\n\n![](" + s.argument() + ")\n\n"
	case "illustration":
		s.argument()
		file := s.argument()
		return "\n\n![](" + file + ")\n\n" + c.line(s.argument()) + "\n\n"
	case "ref", "eqref", "cref", "Cref", "autoref":
		label := s.argument()
		if number := c.labels[label]; number > 0 && name == "ref" {
			return strconv.Itoa(number)
		}
		return "“" + c.escape(label[strings.IndexByte(label, ':')+1:]) + "”"
	case "ensuremath":
		return c.escape(c.formula(s.argument()))
	case "newcommand", "renewcommand", "providecommand", "def", "DeclareMathOperator":
		c.define(s.argument(), s)
	case "newenvironment":
		defined := s.argument()
		c.define(defined, s)
		c.define("end"+defined, s)
	case "input", "include":
		file := s.argument()
		if c.expansions += maxExpansions / 20; c.expansions <= maxExpansions {
			s.rest = stripComments(cmp.Or(c.include(file+".tex"), c.include(file))) + s.rest
		}
	default:
		if strings.IndexFunc(name, isLetter) != 0 {
			return c.escape(name)
		}
		c.unknown(`\` + name)
	}
	return ""
}
