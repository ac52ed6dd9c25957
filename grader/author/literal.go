package author

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// literal writes a value on one line, as a course's TOML files take it.
func literal(v any, t *value.Type) string {
	if t.Kind == value.Pointer && v != nil {
		t = t.Elem
	}
	var parts []string
	switch v := v.(type) {
	case nil:
		return "{}"
	case *big.Int:
		if v.IsInt64() {
			return v.String()
		}
		return quote(v.String())
	case []value.Entry:
		for _, entry := range v {
			parts = append(parts, quote(entry.Key)+" = "+literal(entry.Value, t.Elem))
		}
	case []any:
		for i, item := range v {
			if t.Kind == value.Slice {
				parts = append(parts, literal(item, t.Elem))
			} else if item != nil || t.Kind != value.Struct { // a struct's empty links go without saying
				parts = append(parts, toml.Key{t.Fields[i].Name}.String()+" = "+literal(item, t.Item(i)))
			}
		}
		if t.Kind == value.Slice {
			return "[" + strings.Join(parts, ", ") + "]"
		}
	default:
		return quote(v)
	}
	if len(parts) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

// quote writes a plain value, or a list of them, in TOML.
func quote(v any) string {
	written, err := toml.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("%T is no plain value", v))
	}
	return strings.TrimSuffix(string(written), "\n")
}

// maxWritten is the longest input that an author is asked to paste.
const maxWritten = 1000

// suggestCase tells the author how to add a case to the hidden tests.
func suggestCase(e *course.Exercise, c course.Case) string {
	args := e.Args(c.Last())
	line := "args = " + literal(args, e.Signature.Input())
	if e.KindName == "program" {
		line = "input = " + quote(args[0])
	}
	if len(line) > maxWritten {
		return fmt.Sprintf("An input of size %d catches it; add a few such sizes to %s, or write a case like this:\n%s",
			c.Size, e.TestsPath(), showInput(e, c))
	}
	return fmt.Sprintf("Add this to a group in %s:\n[[group.case]]\nname = \"an edge case\"  # students see this, so say what is special\n%s", e.TestsPath(), line)
}
