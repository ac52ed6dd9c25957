package value

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"example.com/etude/grader/text"
)

// Limits on a written call or value.
const (
	MaxLiteral      = 1 << 20 // bytes
	MaxLiteralDepth = 200     // brackets within each other, as in Python
	maxDigits       = 30_000
)

// A literal is a value as it is written in Python's notation, before it has a type.
type literal struct {
	at      int
	tag     byte       // as in the encoding; tagStruct for a call of any other name
	plain   any        // a bool, a *big.Int, a float64, a string, or the name of the call
	items   []*literal // of a dict, keys and values in turn
	keyword string     // if it is an argument that has one
}

// A WrittenCall is a call with literals for arguments, which is read and never run.
type WrittenCall struct {
	Name   string
	source string
	call   *literal
}

// ParseCall reads a call such as f([1, 2], name="x").
func ParseCall(source string) (*WrittenCall, error) {
	w := &WrittenCall{source: source}
	err := parseWhole(source, func(c *cursor) {
		if c.peek(0).kind != nameToken || c.peek(1).text != "(" {
			c.unexpected(`a call such as name(1, "a")`)
		}
		w.call = &literal{at: c.peek(0).at}
		w.Name = c.name()
		w.call.items = c.arguments(0)
	})
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Arguments checks the call against a function, and returns a value of its Input.
func (w *WrittenCall) Arguments(s *Signature) ([]any, error) {
	return newFitter(w.source).fields(w.call, s.Input(), w.Name)
}

// ParseLiteral reads a value of type t that is written in Python's notation.
func ParseLiteral(source string, t *Type) (any, error) {
	var whole *literal
	err := parseWhole(source, func(c *cursor) {
		if whole = c.literal(0); c.peek(0).text == "," { // a tuple needs no brackets here
			whole = &literal{at: whole.at, tag: tagTuple, items: []*literal{whole}}
			for c.accept(",") && len(c.tokens) > 0 {
				whole.items = append(whole.items, c.literal(1))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return newFitter(source).fit(whole, t)
}

func parseWhole(source string, read func(*cursor)) error {
	if len(source) > MaxLiteral {
		return errors.New("longer than the limit of " + text.Bytes(MaxLiteral))
	}
	return catch(func() {
		c := tokenize(source)
		read(c)
		c.expectEnd()
	})
}

func (c *cursor) literal(depth int) *literal {
	first := c.peek(0)
	l := &literal{at: first.at}
	item := func() { l.items = append(l.items, c.literal(depth+1)) }
	switch {
	case depth > MaxLiteralDepth:
		c.fail(l.at, "nested deeper than the limit of %s", text.Count(MaxLiteralDepth, "level"))
	case first.kind == stringToken:
		var joined strings.Builder
		for c.peek(0).kind == stringToken {
			joined.WriteString(c.unquote(c.next()))
		}
		l.tag, l.plain = tagString, joined.String()
	case first.kind == numberToken:
		l.tag, l.plain = c.number(c.next())
	case first.kind == nameToken:
		c.named(l, depth)
	case c.accept("-") || c.accept("+"):
		c.signed(l, first.text == "-", depth)
	case c.accept("["):
		l.tag = tagList
		c.list("]", item)
	case c.accept("("):
		l.tag = tagTuple
		comma := false
		if c.list(")", func() { item(); comma = comma || c.peek(0).text == "," }); len(l.items) == 1 && !comma {
			return l.items[0]
		}
	case c.accept("{"):
		l.tag = tagMap
		c.list("}", func() {
			if item(); len(l.items) == 1 && c.peek(0).text != ":" {
				l.tag = tagSet
			} else if l.tag == tagMap {
				c.expect(":")
				item()
			}
		})
	default:
		c.unexpected("a value")
	}
	if next := c.peek(0); next.kind == signToken && strings.Contains("+-*/%", next.text) {
		c.fail(next.at, "a value is read and never run, so it cannot hold a %s; write out the result", next.text)
	}
	return l
}

func (c *cursor) signed(l *literal, negative bool, depth int) {
	number := c.literal(depth + 1)
	l.tag, l.plain = number.tag, number.plain
	switch n := l.plain.(type) {
	case *big.Int:
		if negative {
			n.Neg(n)
		}
	case float64:
		if negative {
			l.plain = -n
		}
	default:
		c.fail(number.at, "only a number can have a sign")
	}
}

var (
	integerSyntax = text.Pattern(`^(?i:[1-9](_?\d)*|0(_?0)*|0x(_?[\da-f])+|0o(_?[0-7])+|0b(_?[01])+)$`)
	floatSyntax   = text.Pattern(`^(\d(_?\d)*)?(\.(\d(_?\d)*)?)?([eE][-+]?\d(_?\d)*)?$`)
)

func (c *cursor) number(token pyToken) (byte, any) {
	digits := strings.ReplaceAll(token.text, "_", "")
	switch {
	case len(digits) > maxDigits:
		c.fail(token.at, "the number is longer than the limit of %s", text.Count(maxDigits, "digit"))
	case integerSyntax().MatchString(token.text):
		n, _ := new(big.Int).SetString(digits, 0)
		return tagInt, n
	case !floatSyntax().MatchString(token.text) || !strings.ContainsAny(digits, ".eE"):
		c.fail(token.at, "%s is not a number", text.Clip(token.text, 40))
	}
	f, _ := strconv.ParseFloat(digits, 64) // one that is too large is infinite, as in Python
	return tagFloat, f
}

var constants = map[string]literal{
	"True": {tag: tagTrue, plain: true}, "False": {tag: tagFalse, plain: false}, "None": {tag: tagNothing},
	"true": {tag: tagTrue, plain: true}, "false": {tag: tagFalse, plain: false}, "null": {tag: tagNothing},
	"inf": {tag: tagFloat, plain: math.Inf(1)}, "nan": {tag: tagFloat, plain: math.NaN()},
}

var containers = map[string]byte{
	"list": tagList, "tuple": tagTuple, "set": tagSet, "frozenset": tagFrozenSet, "iter": tagIterator, "dict": tagMap,
}

// named reads a constant, or what is written as a call: a struct, set(), float("inf").
func (c *cursor) named(l *literal, depth int) {
	name := c.dottedName()
	if constant, ok := constants[name]; ok {
		l.tag, l.plain = constant.tag, constant.plain
		return
	} else if c.peek(0).text != "(" {
		c.fail(l.at, "%s is not a value; a string needs quotes, and there are no variables", text.Clip(name, 40))
	}
	args := c.arguments(depth + 1)
	tag, isContainer := containers[name]
	only := &literal{}
	if len(args) == 1 && args[0].keyword == "" {
		only = args[0]
	}
	switch {
	case isContainer && len(args) == 0:
		l.tag = tag
	case isContainer && tag != tagMap && (only.tag == tagList || only.tag == tagTuple || only.tag == tagSet):
		l.tag, l.items = tag, only.items
	case isContainer:
		c.fail(l.at, "a value is read and never run; write out the items of this %s", name)
	case name == "float" && only.tag == tagString:
		f, err := strconv.ParseFloat(only.plain.(string), 64)
		if err != nil {
			c.fail(only.at, "the string is not a float")
		}
		l.tag, l.plain = tagFloat, f
	default:
		l.tag, l.plain, l.items = tagStruct, name, args
	}
}

func (c *cursor) arguments(depth int) (args []*literal) {
	c.expect("(")
	c.list(")", func() {
		keyword := ""
		if c.peek(0).kind == nameToken && c.peek(1).text == "=" {
			keyword = c.name()
			c.next()
		} else if len(args) > 0 && args[len(args)-1].keyword != "" {
			c.fail(c.peek(0).at, "an argument without a name cannot follow one that has a name")
		}
		args = append(args, c.literal(depth))
		args[len(args)-1].keyword = keyword
	})
	return args
}
