package value

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"example.com/etude/grader/text"
)

// A Style prints values in the words of one language.
type Style struct {
	True, False, Nothing string
	Open, Is, Close      string              // the punctuation of a struct
	Fail                 string              // how a function gives its error
	Name                 func(string) string // of a function or a field
	CallsClass           bool                // an object is made by calling its class
	Code                 Code
}

// Plain is the style of signatures, and of a language that has no other.
var Plain = Style{"true", "false", "nil", "{", ": ", "}", "return an error", func(name string) string { return name }, false, Code{}}

// pythonStyle is the style of Python's own types, whatever the language.
var pythonStyle = Style{True: "True", False: "False", Nothing: "None", Open: "(", Is: "=", Close: ")", Name: Plain.Name}

func (s Style) of(t *Type) Style {
	if t.Python {
		return pythonStyle
	}
	return s
}

func quoter(t *Type) func(string) string {
	if t.Python || t.IsRune() {
		return pythonQuote
	}
	return strconv.Quote
}

// Function returns the name by which the language calls a function.
func (s Style) Function(signature *Signature) string {
	if signature.Python {
		return signature.Name
	} else if s.CallsClass && signature.Role == Constructor {
		return signature.Class
	}
	return s.Name(signature.Name)
}

// Parameter returns the name by which the language knows a function's parameter.
func (s Style) Parameter(signature *Signature, i int) string {
	if signature.Python {
		return signature.Params[i].Name
	}
	return s.Name(signature.Params[i].Name)
}

// Width is how much of a value a report shows.
const Width = 240

// Format prints v on one line, cut short at about width bytes.
func (s Style) Format(v any, t *Type, width int) string {
	p := printer{Style: s, width: width}
	p.print(v, t)
	return text.Clip(p.out.String(), width)
}

// Call prints a call of the function, cutting long arguments short.
func (s Style) Call(signature *Signature, args []any, width int) string {
	args = Given(args, signature.Params)
	parts := make([]string, len(args))
	for i, arg := range args {
		parts[i] = s.Format(arg, signature.Params[i].Type, max(20, width/len(args)))
	}
	return s.Function(signature) + "(" + strings.Join(parts, ", ") + ")"
}

// WriteCall writes a call in full, as ParseCall reads it.
func WriteCall(signature *Signature, args []any) string {
	style := pythonStyle
	style.CallsClass = true
	return style.Call(signature, args, MaxBytes)
}

// WriteLiteral writes a value in full, as ParseLiteral reads it.
func WriteLiteral(v any, t *Type) string { return pythonStyle.Format(v, t, MaxBytes) }

type printer struct {
	Style
	width int
	out   strings.Builder
}

func (p *printer) print(v any, t *Type) {
	v, t = Resolve(v, t)
	switch v := v.(type) {
	case nil:
		p.out.WriteString(p.of(t).Nothing)
	case bool:
		if v {
			p.out.WriteString(p.of(t).True)
		} else {
			p.out.WriteString(p.of(t).False)
		}
	case string:
		p.out.WriteString(quoter(t)(text.Clip(v, p.width)))
	case float64:
		if !t.Python && (math.IsNaN(v) || math.IsInf(v, 0)) {
			fmt.Fprint(&p.out, v)
		} else {
			p.out.WriteString(pythonFloat(v)) // in every language 9.0 says more than 9
		}
	case *big.Int:
		if v.BitLen() > 100_000 { // decimal digits take quadratic time to find
			fmt.Fprintf(&p.out, "an integer of %d bits", v.BitLen())
		} else {
			p.out.WriteString(v.String())
		}
	case []Entry:
		p.list("{", "}", len(v), func(i int) {
			p.print(v[i].Key, t.Key)
			p.out.WriteString(": ")
			p.print(v[i].Value, t.Elem)
		})
	case []any:
		p.items(v, t)
	default:
		fmt.Fprint(&p.out, v)
	}
}

func (p *printer) items(items []any, t *Type) {
	style, open, end := p.of(t), "[", "]"
	switch {
	case t.Kind == Struct:
		open, end = t.Name+style.Open, style.Close
	case listTag(t) == tagTuple && len(items) == 1:
		open, end = "(", ",)"
	case listTag(t) == tagTuple || t.Kind == Tuple:
		open, end = "(", ")"
	case t.IsSet() && len(items) == 0:
		open, end = formNames[t.Form]+"(", ")"
	case t.Form == Set:
		open, end = "{", "}"
	case t.Form == FrozenSet:
		open, end = "frozenset({", "})"
	case t.Form == Iterator:
		open, end = "iter([", "])"
	}
	p.list(open, end, len(items), func(i int) {
		if t.Kind == Struct {
			p.out.WriteString(style.Name(t.Fields[i].Name) + style.Is)
		}
		p.print(items[i], t.Item(i))
	})
}

func (p *printer) list(open, end string, n int, item func(int)) {
	p.out.WriteString(open)
	for i := 0; i < n && p.out.Len() <= p.width; i++ {
		if i > 0 {
			p.out.WriteString(", ")
		}
		item(i)
	}
	p.out.WriteString(end)
}

// step is the part of a path that leads to the i-th item of a t.
func (s Style) step(t *Type, i int) string {
	if t.Kind == Struct {
		return "." + s.of(t).Name(t.Fields[i].Name)
	} else if t.IsSet() {
		return " (an item)"
	}
	return "[" + strconv.Itoa(i) + "]"
}

func (s Style) keyStep(t *Type, key any) string { return "[" + s.Format(key, t.Key, 40) + "]" }

func spell(root string, path []string) string { return text.Clip(root+strings.Join(path, ""), 120) }
