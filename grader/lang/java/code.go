package java

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"example.com/etude/grader/value"
)

func construct(variable, call string, _ bool) string { return "var " + variable + " = new " + call }

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// argument writes a value as the type that a new stub declares, or as an array of longs where it needs one.
func argument(v any, t *value.Type) string {
	written := literal(v, t)
	if rest, isInts := strings.CutPrefix(written, "new int["); isInts && strings.Contains(rest, "L") {
		return "new long[" + rest
	}
	return written
}

func literal(v any, t *value.Type) string {
	v, t = value.Resolve(v, t)
	switch v := v.(type) {
	case nil:
		return "null"
	case string:
		if t.IsRune() {
			return "'" + strings.ReplaceAll(escapes.Replace(v), "'", `\'`) + "'"
		}
		return `"` + escapes.Replace(v) + `"`
	case int64:
		if typeName(t) == "long" || v != int64(int32(v)) {
			return fmt.Sprintf("%dL", v)
		}
	case *big.Int:
		return fmt.Sprintf("new BigInteger(%q)", v)
	case float64:
		return floatLiteral(v)
	case []value.Entry:
		var entries []string
		for _, entry := range v {
			entries = append(entries, "Map.entry("+literal(entry.Key, t.Key)+", "+literal(entry.Value, t.Elem)+")")
		}
		return "Map.ofEntries(" + strings.Join(entries, ", ") + ")"
	case []any:
		return itemsLiteral(v, t)
	}
	return fmt.Sprint(v)
}

func floatLiteral(f float64) string {
	written := fmt.Sprint(f)
	switch {
	case math.IsNaN(f):
		return "Double.NaN"
	case math.IsInf(f, 0):
		return strings.NewReplacer("+Inf", "Double.POSITIVE_INFINITY", "-Inf", "Double.NEGATIVE_INFINITY").Replace(written)
	case !strings.ContainsAny(written, ".e"):
		return written + ".0"
	}
	return written
}

func itemsLiteral(items []any, t *value.Type) string {
	isArray := t.Kind == value.Slice && !isList(t)
	var parts []string
	for i, item := range items {
		part := literal(item, t.Item(i))
		if isArray { // within an array, Java lets an array's type be left out
			part = strings.TrimPrefix(part, "new "+typeName(t.Elem)+" ")
		}
		parts = append(parts, part)
	}
	switch list := strings.Join(parts, ", "); {
	case isArray:
		return "new " + typeName(t) + " {" + list + "}"
	case t.Kind == value.Struct:
		return "new " + t.Name + "(" + list + ")"
	default:
		return "List.of(" + list + ")"
	}
}
