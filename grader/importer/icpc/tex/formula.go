package tex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/etude/grader/text"
)

// inMarkdown matches code and escapes, which stay as they are, and then formulas.
var inMarkdown = text.Pattern("(?s)```.*?```|`[^`\n]*`|\\\\.|\\$\\$(.+?)\\$\\$|\\$([^$\\s](?:[^$]*?[^$\\s])?)\\$")

// ConvertFormulas turns the formulas in a Markdown text into plain text.
func ConvertFormulas(markdown string) string {
	c := newConverter(func(string) string { return "" }, map[string]int{})
	return inMarkdown().ReplaceAllStringFunc(markdown, func(match string) string {
		switch parts := inMarkdown().FindStringSubmatch(match); {
		case parts[1] != "":
			return c.display(parts[1])
		case parts[2] != "" && !strings.Contains(match, "\n\n"):
			return c.escape(c.formula(parts[2]))
		}
		return match
	})
}

// formula returns plain text, with a line for each row.
func (c *converter) formula(source string) string {
	if c.depth++; c.depth > maxDepth {
		c.depth--
		return source
	}
	defer func() { c.depth-- }()
	var rows []string
	for _, row := range split(source, `\\`) {
		var out strings.Builder
		for s := (&scanner{strings.ReplaceAll(row, "\n", " ")}); s.rest != ""; {
			out.WriteString(c.nextInFormula(s))
		}
		for line := range strings.Lines(out.String()) {
			if words := strings.Fields(line); len(words) > 0 {
				rows = append(rows, strings.Join(words, " "))
			}
		}
	}
	return strings.Join(rows, "\n")
}

func (c *converter) nextInFormula(s *scanner) string {
	switch char := s.char(); char {
	case `\`:
		return c.commandInFormula(s.name(), s)
	case "{":
		return c.formula(s.balanced("{", "}"))
	case "^", "_":
		content := s.argument()
		if name, ok := strings.CutPrefix(content, `\`); ok && (isStyle(name) || slices.Contains(silent, name)) { // as in x_\text{max}
			content += "{" + s.argument() + "}"
		}
		written := script(char, c.formula(content))
		if strings.HasPrefix(written, char) {
			written += gapBefore(s)
		}
		return written
	case "&", "~":
		return " "
	default:
		return char
	}
}

// script writes an exponent or an index, in small characters if it has only those that come so.
func script(mark, content string) string {
	plain, small := "0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
	if mark == "_" {
		plain, small = "0123456789", "₀₁₂₃₄₅₆₇₈₉"
	}
	if content == "°" || content == "∘" {
		return "°"
	} else if mark == "^" && slices.Contains([]string{"st", "nd", "rd", "th"}, content) {
		return "-" + content
	} else if strings.Trim(content, plain) != "" {
		return mark + bracket(content)
	}
	return strings.Map(func(r rune) rune { return []rune(small)[strings.IndexRune(plain, r)] }, content)
}

func isStyle(name string) bool {
	_, ok := styles[name]
	return ok
}

// gapBefore returns a space if what follows would seem to be part of an index or a denominator.
func gapBefore(s *scanner) string {
	if strings.IndexFunc(s.rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) == 0 {
		return " "
	}
	return ""
}

// bracket keeps a part of a formula together.
func bracket(part string) string {
	if utf8.RuneCountInString(part) > 1 && strings.Trim(part, "0123456789") != "" {
		return "(" + part + ")"
	}
	return part
}

func (c *converter) commandInFormula(name string, s *scanner) string {
	if c.expand(name, s) {
		return ""
	} else if symbol, ok := symbols[name]; ok {
		if strings.Contains(spaced, symbol) && symbol != "" {
			return " " + symbol + " "
		}
		return symbol
	} else if accent, ok := formulaAccents[name]; ok {
		content := c.formula(s.argument())
		if utf8.RuneCountInString(content) > 1 {
			return name + "(" + content + ")"
		}
		return content + accent
	} else if isStyle(name) {
		wasCode := c.inCode
		defer func() { c.inCode = wasCode }()
		c.inCode = true
		return c.text(s.argument())
	}
	switch name {
	case "frac", "dfrac", "tfrac":
		return bracket(c.formula(s.argument())) + "/" + bracket(c.formula(s.argument())) + gapBefore(s)
	case "xrightarrow":
		return " —" + c.formula(s.argument()) + "→ "
	case "binom":
		return "C(" + c.formula(s.argument()) + ", " + c.formula(s.argument()) + ")"
	case "sqrt":
		return script("^", c.formula(s.option())) + "√" + bracket(c.formula(s.argument()))
	case "pmod":
		return " (mod " + c.formula(s.argument()) + ")"
	case "bmod", "mod":
		return " mod "
	case "not":
		return strings.TrimSpace(c.formula(s.argument())) + "\u0338"
	case "left", "right":
		s.take(".")
		return ""
	case "begin":
		environment := s.argument()
		body := &scanner{s.environment(environment)}
		if environment == "array" {
			body.argument()
		}
		return "\n" + c.formula(body.rest) + "\n"
	case "label":
		s.argument()
		return ""
	}
	_, isSwitch := switches[name]
	switch {
	case isSwitch || slices.Contains(silent, name):
		return ""
	case slices.Contains(functions, name) && strings.IndexFunc(s.rest, func(r rune) bool { return r == '\\' || r == '{' }) == 0:
		return name + " "
	case slices.Contains(functions, name) || strings.IndexFunc(name, isLetter) != 0:
		return name
	}
	c.unknown(`\` + name)
	return " " + name + " "
}
