package java

import (
	"iter"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

var reading = lang.Reading{
	Code: bareCode, IsOutline: isOutline, FunctionHead: functionHead, Unwritten: `UnsupportedOperationException("not implemented`,
	Syntax: lang.Syntax{
		LineComment: "//", BlockComment: [2]string{"/*", "*/"}, Quotes: []string{`"""`, `"`, "'"},
		Reserved: strings.Join(keywords, " ") + " var record yield length " + libraryNames,
	},
	ToolFiles: []string{"module-info.java", "package-info.java"},
}

// Neither a comment nor a string need end, or many that do not would take quadratic time.
var tokenOrComment = text.Pattern(`(?s)//[^\n]*|/\*.*?(?:\*/|$)|"""(?:[^\\]|\\.)*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|` +
	`\d(?:[eE][-+]|[\w.])*|[\pL\pN_$]+|\+\+|--|&&|\|\||->|::|(?:<<|>>>?|[-+*/%&|^<>=!])=?|\S`)

// tokens yields the offset and the text of each of a source's tokens.
func tokens(source string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, at := range tokenOrComment().FindAllStringIndex(source, -1) {
			token := source[at[0]:at[1]]
			// An escape can end a comment.
			isComment := (strings.HasPrefix(token, "//") || strings.HasPrefix(token, "/*")) && !strings.Contains(token, `\u`)
			if !isComment && !yield(at[0], token) {
				return
			}
		}
	}
}

// bareCode returns a source's tokens, each followed by a space. A space in a string becomes NUL.
func bareCode(source string) string {
	var code strings.Builder
	for _, token := range tokens(source) {
		code.WriteString(strings.ReplaceAll(token, " ", "\x00") + " ")
	}
	return code.String()
}

var (
	// That of a class, or of a method that has a modifier.
	functionHead = text.Pattern(`(?m)^[ \t]*(?:(?:public|static|final|private)\s+)*(?:class\s+|(?:public|static)\s[^\n(){};=]*?\s)([\pL\pN_$]+)\s*(?:[({<]|extends\b|implements\b)`)
	// These two are in the form of bareCode. What is left without the first has no statement, as that would follow a method's head.
	unwrittenBody = text.Pattern(`\) (throws [^{};]*)?\{ throw new UnsupportedOperationException \( "not\x00implemented\S*" \) ; \} `)
	otherBody     = text.Pattern(`\) (throws [^{};]*)?\{ [^}]|= `)
	packageLine   = text.Pattern(`^package ([^;]*);`)
)

func isOutline(source string) bool {
	code := bareCode(source)
	return unwrittenBody().MatchString(code) && !otherBody().MatchString(unwrittenBody().ReplaceAllString(code, ""))
}

// packageOf returns the package that a source declares, with a dot after it, or "".
func packageOf(source string) string {
	if found := packageLine().FindStringSubmatch(bareCode(source)); found != nil {
		return strings.ReplaceAll(found[1], " ", "") + "."
	}
	return ""
}

// inPackageOf puts those of the files that declare no package into the entry's, since a class in
// a package cannot see one that is in none. Their lines stay where they are.
func inPackageOf(entry lang.File, files []lang.File) []lang.File {
	for i, file := range files {
		if name := packageOf(entry.Text); name != "" && packageOf(file.Text) == "" {
			files[i].Text = "package " + strings.TrimSuffix(name, ".") + "; " + file.Text
		}
	}
	return files
}
