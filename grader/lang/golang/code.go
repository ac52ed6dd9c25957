package golang

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"example.com/etude/grader/value"
)

// style is that of signatures, with calls in Go's own syntax.
var style = func() value.Style {
	s := value.Plain
	s.Code = value.Code{Literal: literal, Construct: construct, Comment: "//"}
	return s
}()

func construct(variable, call string, mayFail bool) string {
	if mayFail {
		variable += ", _"
	}
	return variable + " := " + call
}

// literal writes a value for a place that has its type.
func literal(v any, t *value.Type) string {
	switch {
	case v == nil:
		return "nil"
	case t.Kind == value.Pointer && isComposite(t.Elem):
		return "&" + literal(v, t.Elem)
	case t.Kind == value.Pointer: // new(5) takes Go 1.26
		return fmt.Sprintf("&[]%s{%s}[0]", t.Elem, literal(v, t.Elem))
	case isComposite(t):
		return t.String() + "{" + strings.Join(elements(v, t), ", ") + "}"
	case t.IsRune():
		return strconv.QuoteRune([]rune(v.(string))[0])
	case t.Kind == value.BigInt && v.(*big.Int).IsInt64():
		return fmt.Sprintf("big.NewInt(%s)", v)
	case t.Kind == value.BigInt:
		return fmt.Sprintf(`func() *big.Int { n, _ := new(big.Int).SetString("%s", 10); return n }()`, v)
	case t.Kind == value.Float && math.IsNaN(v.(float64)):
		return "math.NaN()"
	case t.Kind == value.Float && math.IsInf(v.(float64), 0):
		return fmt.Sprintf("math.Inf(%g)", math.Copysign(1, v.(float64)))
	}
	return value.Plain.Format(v, t, value.MaxBytes)
}

func isComposite(t *value.Type) bool {
	return t.Kind == value.Slice || t.Kind == value.Map || t.Kind == value.Struct
}

func elements(v any, t *value.Type) (written []string) {
	// Within a slice or a map, Go lets a composite's type be left out.
	inner := func(v any, t *value.Type) string { return strings.TrimPrefix(literal(v, t), t.String()) }
	if entries, ok := v.([]value.Entry); ok {
		for _, entry := range entries {
			written = append(written, inner(entry.Key, t.Key)+": "+inner(entry.Value, t.Elem))
		}
		return written
	}
	for i, item := range v.([]any) {
		if t.Kind == value.Struct {
			written = append(written, t.Fields[i].Name+": "+literal(item, t.Item(i)))
		} else {
			written = append(written, inner(item, t.Elem))
		}
	}
	return written
}
