package python

import (
	"fmt"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

var (
	// These cell magics run the rest of their cell as Python, and keep what it defines.
	wrappingMagic = text.Pattern(`^%%(time|capture|prun)\b`)
	// A magic, a shell command or a call for help, or an assignment of what one gives.
	lineMagic = text.Pattern(`^([%!?]|[\pL\pN_., ()\[\]]+=\s*[%!]|[\pL\pN_.*]+\?\??\s*$)`)
	timed     = text.Pattern(`^([\pL\pN_., ]+=\s*)?%time\s+`)
	// What decides where a statement ends: strings, comments, brackets and line ends.
	statementPart = text.Pattern(`(?s)` + longString + `|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#[^\n]*|\\\n|[()\[\]{}\n]`)
)

// cellCode turns a notebook's cell, which ends in a line end, into Python of as many lines.
func cellCode(cell string) string {
	var code strings.Builder
	blank := func(part string) { code.WriteString(strings.Repeat("\n", strings.Count(part, "\n"))) }
	// As in IPython, the first line that is not blank sets the margin.
	rest := strings.TrimLeft(cell, " \t\n")
	before := cell[:len(cell)-len(rest)]
	blank(before)
	if margin := before[strings.LastIndexByte(before, '\n')+1:]; margin != "" {
		rest = strings.ReplaceAll(rest, "\n"+margin, "\n")
	}
	if strings.HasPrefix(rest, "%%") && !wrappingMagic().MatchString(rest) {
		blank(rest)
		return code.String()
	}
	for rest != "" {
		statement := strings.TrimLeft(rest, " \t")
		indent := rest[:len(rest)-len(statement)]
		line, _, _ := strings.Cut(statement, "\n")
		if magic := timed().FindStringSubmatch(line); magic != nil {
			indent, statement = indent+magic[1], statement[len(magic[0]):]
		} else if lineMagic().MatchString(line) {
			if indent != "" { // it may be all that a block has
				code.WriteString(indent + "pass")
			}
			end := magicEnd(statement)
			blank(statement[:end])
			rest = statement[end:]
			continue
		}
		end := statementEnd(statement)
		code.WriteString(indent + statement[:end])
		rest = statement[end:]
	}
	return code.String()
}

// magicEnd returns the length of the first line, with those that a backslash joins to it.
func magicEnd(source string) (end int) {
	for line := range strings.Lines(source) {
		if end += len(line); !strings.HasSuffix(line, "\\\n") {
			break
		}
	}
	return end
}

// statementEnd returns the length of the first logical line.
func statementEnd(source string) (end int) {
	for depth := 0; ; {
		found := statementPart().FindStringIndex(source[end:])
		if found == nil {
			return len(source)
		}
		first := source[end+found[0]]
		switch end += found[1]; first {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '\n':
			if depth <= 0 {
				return end
			}
		}
	}
}

// cellStarts has a line for each file, with the number and the first line of each of its cells.
func cellStarts(files []lang.File) string {
	var starts strings.Builder
	for _, file := range files {
		for _, cell := range file.Cells {
			fmt.Fprint(&starts, cell.Number, ":", cell.Line, " ")
		}
		starts.WriteString("\n")
	}
	return starts.String()
}
