package lang

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Syntax is as much of a language as it takes to cut a source into tokens.
type Syntax struct {
	LineComment  string
	BlockComment [2]string // its start and its end, if there are such comments
	// Quotes start and end a string, the longest first. In RawQuote a backslash escapes nothing.
	Quotes   []string
	RawQuote string
	// Indented says that indentation makes blocks, and that a string which is a statement is a comment.
	Indented bool
	// Reserved are the keywords and the built-in names, with white space between them.
	Reserved string
}

// Shape returns a source's tokens without comments and layout, and with the author's own
// names numbered in the order of their first use. It is nil for the zero Syntax.
func (s Syntax) Shape(source string) []string {
	if s.Reserved == "" {
		return nil
	}
	tokens := s.tokens(source)
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i]
	}
	reserved, declared := map[string]bool{}, map[string]bool{}
	for word := range strings.FieldsSeq(s.Reserved) {
		reserved[word] = true
	}
	for i, token := range tokens {
		if at(i-1) != "." && at(i+1) == "(" {
			declared[token] = true
		}
	}
	shape, numbers := make([]string, 0, len(tokens)), map[string]string{}
	for i, token := range tokens {
		first, _ := utf8.DecodeRuneInString(token)
		isLibraryCall := at(i-1) == "." && at(i+1) == "(" && !declared[token]
		switch {
		case token == ";" || token == "," && slices.Contains([]string{")", "]", "}"}, at(i+1)):
			continue
		case isWordPart(first) && !unicode.IsDigit(first) && !reserved[token] && !isLibraryCall:
			if numbers[token] == "" {
				numbers[token] = "$" + strconv.Itoa(len(numbers))
			}
			token = numbers[token]
		}
		shape = append(shape, token)
	}
	return shape
}

func isWordPart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// The tokens that stand for indentation. No source can hold them, as each sign is a token by itself.
const indent, dedent = "<indent>", "<dedent>"

// tokens cuts a source into words, strings and single signs.
func (s Syntax) tokens(rest string) (tokens []string) {
	margins, brackets, margin, lineStart := []int{0}, 0, 0, true
	for rest != "" {
		r, size := utf8.DecodeRuneInString(rest)
		token, quoted := rest[:size], false
		switch {
		case r == '\n' && brackets <= 0:
			token, margin, lineStart = "", 0, true
		case unicode.IsSpace(r):
			token, margin = "", margin+1
		case strings.HasPrefix(rest, "\\\n"):
			token, size = "", 2
		case strings.HasPrefix(rest, s.LineComment):
			line, _, _ := strings.Cut(rest, "\n")
			token, size = "", len(line)
		case s.BlockComment[0] != "" && strings.HasPrefix(rest, s.BlockComment[0]):
			_, after, _ := strings.Cut(rest[len(s.BlockComment[0]):], s.BlockComment[1])
			token, size = "", len(rest)-len(after)
		case isWordPart(r):
			size = len(rest) - len(strings.TrimLeftFunc(rest, isWordPart))
			token = rest[:size]
		case strings.ContainsRune("([{", r):
			brackets++
		case strings.ContainsRune(")]}", r):
			brackets--
		default:
			if i := slices.IndexFunc(s.Quotes, func(quote string) bool { return strings.HasPrefix(rest, quote) }); i >= 0 {
				token, size = s.quoted(rest, s.Quotes[i])
				quoted = true
			}
		}
		if rest = rest[size:]; token == "" || s.Indented && lineStart && quoted {
			continue
		}
		for ; s.Indented && lineStart && margin < margins[len(margins)-1]; margins = margins[:len(margins)-1] {
			tokens = append(tokens, dedent)
		}
		if s.Indented && lineStart && margin > margins[len(margins)-1] {
			tokens, margins = append(tokens, indent), append(margins, margin)
		}
		tokens, lineStart = append(tokens, token), false
	}
	return tokens
}

// quoted reads the string that a text starts with. Its token is the same whatever the quotes.
func (s Syntax) quoted(text, quote string) (token string, size int) {
	for end := len(quote); end < len(text); end++ {
		if strings.HasPrefix(text[end:], quote) {
			return `"` + text[len(quote):end], end + len(quote)
		} else if text[end] == '\\' && quote != s.RawQuote {
			end++
		}
	}
	return text, len(text)
}
