package value

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"example.com/etude/grader/text"
)

type tokenKind int

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	stringToken
	signToken
)

// A pyToken is a word of Python's source.
type pyToken struct {
	kind   tokenKind
	text   string
	at     int // its offset in the source
	indent int // if it starts a statement, and else -1
}

// nesting returns 1 for an opening bracket, -1 for a closing one, and else 0.
func (t pyToken) nesting() int {
	return strings.Count("([{", t.text[:1]) - strings.Count(")]}", t.text[:1])
}

// A cursor reads tokens. On a mistake it panics with a *mistake, which catch recovers.
type cursor struct {
	source string
	tokens []pyToken // those that are left
	end    int       // the offset at which the last one read ends
}

// A mistake is an error at a place in Python's source.
type mistake struct {
	source string
	at     int
	cause  error
}

func (m *mistake) Error() string {
	before := m.source[:m.at]
	place := fmt.Sprint("character ", utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])+1)
	if strings.Contains(strings.TrimSpace(m.source), "\n") {
		place = fmt.Sprintf("line %d, %s", strings.Count(before, "\n")+1, place)
	}
	return place + ": " + m.cause.Error()
}

// catch runs a reader, and returns its first mistake.
func catch(read func()) (err error) {
	defer func() {
		if raised := recover(); raised != nil {
			m, ok := raised.(*mistake)
			if !ok {
				panic(raised)
			}
			err = m
		}
	}()
	read()
	return nil
}

func (c *cursor) fail(at int, format string, args ...any) {
	panic(&mistake{c.source, at, fmt.Errorf(format, args...)})
}

var (
	stringStart = text.Pattern(`^(?i:[rubft]|[bft]r|r[bft])?("""|'''|"|')`)
	numberStart = text.Pattern(`^(0[xX]\w*|\.?\d([eE][-+]|[\w.])*)`)
	nameStart   = text.Pattern(`^[\pL_][\pL\pN\pM_]*`)
)

// tokenize returns a cursor at the start of the source.
func tokenize(source string) *cursor {
	c := &cursor{source: source}
	for at, depth, indent := 0, 0, 0; at < len(source); {
		rest := source[at:]
		switch {
		case rest[0] == '#':
			comment, _, _ := strings.Cut(rest, "\n")
			at += len(comment)
		case strings.HasPrefix(rest, "\\\n"):
			at += 2
		case strings.IndexByte(" \t\r\f\n", rest[0]) >= 0:
			if at++; rest[0] == '\n' && depth <= 0 {
				indent = 0
			} else if indent >= 0 {
				indent++
			}
		default:
			kind, size := c.measure(at)
			c.tokens = append(c.tokens, pyToken{kind, rest[:size], at, indent})
			at, indent, depth = at+size, -1, depth+c.tokens[len(c.tokens)-1].nesting()
		}
	}
	return c
}

// measure returns the kind and the length of the token at an offset.
func (c *cursor) measure(at int) (tokenKind, int) {
	rest := c.source[at:]
	if strings.IndexByte(",()[]{}:", rest[0]) >= 0 { // most are, and patterns are slow
		return signToken, 1
	} else if n := len(numberStart().FindString(rest)); n > 0 {
		return numberToken, n
	} else if start := stringStart().FindStringSubmatch(rest); start != nil {
		quote := start[1]
		for i := len(start[0]); i < len(rest) && (rest[i] != '\n' || len(quote) == 3); i++ {
			if rest[i] == '\\' {
				i++
			} else if strings.HasPrefix(rest[i:], quote) {
				return stringToken, i + len(quote)
			}
		}
		c.fail(at, "the string has no closing %s", quote)
	} else if n := len(nameStart().FindString(rest)); n > 0 {
		return nameToken, n
	}
	for _, sign := range []string{"->", "..."} {
		if strings.HasPrefix(rest, sign) {
			return signToken, len(sign)
		}
	}
	_, size := utf8.DecodeRuneInString(rest)
	return signToken, size
}

// peek returns the i-th of the tokens that are left.
func (c *cursor) peek(i int) pyToken {
	if i >= len(c.tokens) {
		return pyToken{at: c.end}
	}
	return c.tokens[i]
}

func (c *cursor) next() pyToken {
	next := c.peek(0)
	if next.kind != endToken {
		c.tokens, c.end = c.tokens[1:], next.at+len(next.text)
	}
	return next
}

// accept reads the next token if it is the given one.
func (c *cursor) accept(token string) bool { return c.peek(0).text == token && c.next().text != "" }

func (c *cursor) expect(token string) {
	if !c.accept(token) {
		c.unexpected(fmt.Sprintf("%q", token))
	}
}

func (c *cursor) expectEnd() {
	if len(c.tokens) > 0 {
		c.unexpected("the end")
	}
}

func (c *cursor) unexpected(wanted string) {
	found := "the end"
	if len(c.tokens) > 0 {
		found = fmt.Sprintf("%q", text.Clip(c.peek(0).text, 40))
	}
	c.fail(c.peek(0).at, "found %s instead of %s", found, wanted)
}

func (c *cursor) name() string {
	if c.peek(0).kind != nameToken {
		c.unexpected("a name")
	}
	return c.next().text
}

// dottedName reads a name, and leaves out the module in front of it.
func (c *cursor) dottedName() string {
	name := c.name()
	for c.accept(".") {
		name = c.name()
	}
	return name
}

// list reads items with commas between them, and then the closing bracket.
func (c *cursor) list(closing string, item func()) {
	for !c.accept(closing) {
		if item(); c.peek(0).text != closing && !c.accept(",") {
			c.unexpected(fmt.Sprintf(`"," or %q`, closing))
		}
	}
}

// A statement is a line of Python, with the lines that are indented under it.
type statement struct {
	*cursor
	body []statement
}

// statements reads all those that are indented by more than outer.
func (c *cursor) statements(outer int) (all []statement) {
	for len(c.tokens) > 0 && c.tokens[0].indent > outer {
		n := 1
		for n < len(c.tokens) && c.tokens[n].indent < 0 {
			n++
		}
		line := c.tokens[:n]
		c.tokens = c.tokens[n:]
		all = append(all, statement{&cursor{source: c.source, tokens: line}, c.statements(line[0].indent)})
	}
	return all
}
