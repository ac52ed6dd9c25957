package golang

import (
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

var reading = lang.Reading{
	Code: bareCode, IsOutline: isOutline, FunctionHead: functionHead, Unwritten: `panic("not implemented`,
	Syntax: lang.Syntax{
		LineComment: "//", BlockComment: [2]string{"/*", "*/"}, Quotes: []string{`"`, "'", "`"}, RawQuote: "`",
		Reserved: `break case chan const continue default defer else fallthrough for func go goto if import interface map package
			range return select struct switch type var any bool byte error float32 float64 int int8 int16 int32 int64 rune string uint
			uint8 uint16 uint32 uint64 true false iota nil append cap clear close copy delete len make max min new panic recover`,
	},
}

// bareCode returns a source's tokens, each followed by a space. A space in a string becomes NUL.
func bareCode(source string) string {
	var code strings.Builder
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), func(_ token.Position, message string) { code.WriteString(message) }, 0)
	for {
		switch _, kind, literal := tokens.Scan(); {
		case kind == token.EOF:
			return strings.ReplaceAll(code.String(), "; } ", "} ") // `{ x }` may be spread over lines
		case kind.IsLiteral():
			code.WriteString(strings.ReplaceAll(literal, " ", "\x00") + " ")
		default:
			code.WriteString(kind.String() + " ")
		}
	}
}

var (
	functionHead = text.Pattern(`(?m)^func\s+([\pL\pN_]+)\s*[(\[]`)
	// In the form of bareCode.
	outline = text.Pattern(`^(package \S+ ; )?(import (\([^()]*\)|\S+) ; )*(func [^{}]*\{ (panic \( "not\x00implemented\S*" \) )?\} ; )+$`)
)

func isOutline(source string) bool {
	return strings.Contains(source, "not implemented") && outline().MatchString(bareCode(source))
}

// usualImports take many seconds to compile on part of a core.
const usualImports = "bufio bytes cmp container/heap container/list errors fmt io iter maps math math/big math/bits os regexp slices sort strconv strings sync unicode"

func withUsualImports(source string) string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.PackageClauseOnly)
	if err != nil {
		return source // the build will say why
	}
	end := files.Position(file.Name.End()).Offset
	return source[:end] + `; import (_ "` + strings.ReplaceAll(usualImports, " ", `"; _ "`) + `")` + source[end:]
}
