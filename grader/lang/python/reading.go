package python

import (
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

var reading = lang.Reading{
	Code: bareCode, IsOutline: isOutline, FunctionHead: functionHead,
	CellCode: cellCode, Unwritten: "raise NotImplementedError",
	Syntax: lang.Syntax{
		LineComment: "#", Quotes: []string{`"""`, "'''", `"`, "'"}, Indented: true,
		Reserved: `False None True and as assert async await break class continue def del elif else except finally for from global if
			import in is lambda nonlocal not or pass raise return try while with yield abs all any bool chr dict divmod enumerate filter
			float frozenset input int isinstance iter len list map max min next ord pow print range reversed round set sorted str sum tuple zip`,
	},
	ToolFiles: []string{"__init__.py", "__pycache__", "conftest.py", "site-packages", "venv"},
}

// A string need not end, or many that do not would take quadratic time.
const longString = `"""(?:[^\\]|\\.)*?(?:"""|$)|'''(?:[^\\]|\\.)*?(?:'''|$)`

var (
	// A string, which may hold a "#"; or else line ends with the comments and blanks before them.
	stringOrLineEnds = text.Pattern(`(?s)` + longString + `|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|(?:[ \t]*(?:#[^\n]*)?\n)+`)
	docstring        = text.Pattern(`(?s)` + longString)
	outline          = text.Pattern(`^(\s*(def \w+\((\s*[^:\n]*(:[^:\n]*)?,\n)*[^\n]*:|(import|from) [^\n;]*|` +
		`if __name__ == .__main__.:|main\(\)|raise NotImplementedError(\(.*\))?)\n)*\s*$`)
	functionHead = text.Pattern(`(?m)^(?:def|class)\s+([\pL\pN_]+)\s*[(\[:]`)
)

// bareCode keeps indentation and docstrings, as a program can tell when they change.
func bareCode(source string) string {
	return stringOrLineEnds().ReplaceAllStringFunc("\n"+source+"\n", func(found string) string {
		if strings.ContainsAny(found[:1], `"'`) {
			return found
		}
		return "\n"
	})
}

func isOutline(source string) bool {
	return strings.Contains(source, "raise NotImplementedError") && outline().MatchString(docstring().ReplaceAllString(bareCode(source), ""))
}
