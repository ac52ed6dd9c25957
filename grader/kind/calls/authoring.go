package calls

import (
	"math/big"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

var authoring = course.Authoring{Start: start, WriteCase: writeCase, Damage: damageAnswer}

// usesCalls reports whether cases are written as calls, and not with args.
func usesCalls(declared *value.Declarations) bool {
	return declared.Python || len(declared.Functions) > 1
}

func writeCase(e *course.Exercise, c course.Case) string {
	if len(c.Calls) == 1 && !usesCalls(e.Declared) {
		return "args = " + literal(e.Args(c.Last()), e.Signature.Input())
	}
	var calls []string
	for _, call := range c.Calls {
		calls = append(calls, value.WriteCall(e.Of(call).Signature, e.Args(call)))
	}
	return writeCalls(e.Declared, calls...)
}

func writeCalls(declared *value.Declarations, calls ...string) string {
	for i, call := range calls {
		calls[i] = quote(call)
	}
	if len(calls) == 1 && declared.Class == "" {
		return "call = " + calls[0]
	}
	return "calls = [" + strings.Join(calls, ", ") + "]"
}

// quote writes a TOML string, with no escapes where it can.
func quote(s string) string {
	if strings.Contains(s, `"`) && !strings.Contains(s, "'") {
		return "'" + s + "'"
	}
	return course.TOML(s)
}

func sampleCall(f *value.Signature) string {
	return value.WriteCall(f, value.Sample(f.Input()).([]any))
}

func start(declared *value.Declarations, signature *value.Signature) course.Starter {
	s := course.Starter{
		Task:  "say what `" + signature.Name + "` takes and returns, and how large its input can be.",
		Input: "args = " + value.SampleTOML(signature.Input()) + "\n",
	}
	switch {
	case declared.Class != "":
		var calls []string
		for _, f := range declared.Functions {
			calls = append(calls, sampleCall(f))
		}
		s.Task, s.Input = "say what each method of `"+declared.Class+"` does, and how many calls there can be.", writeCalls(declared, calls...)+"\n"
	case len(declared.Functions) > 1:
		s.Task, s.Function = "say what each function takes and returns, and how large its input can be.", "function = "+course.TOML(signature.Name)+"\n"
		fallthrough
	case usesCalls(declared):
		s.Input = writeCalls(declared, sampleCall(signature)) + "\n"
	}
	s.Group = "\n# Inputs written out, as in an example. Students see only the name.\n[[group.case]]\nname = \"a small input\"\n" + s.Input
	// A lone int is the size itself, and a lone bool has two values.
	if params := signature.Params; declared.Class != "" || len(params) != 1 || params[0].Type.Kind != value.Int && params[0].Type.Kind != value.Bool {
		s.Repeat = 40
	}
	var results []string
	for _, result := range signature.Results {
		results = append(results, value.SampleTOML(result.Type))
	}
	if declared.Class != "" || signature.Void() {
		return s
	} else if usesCalls(declared) && signature.HasResult() {
		s.Want = "# returns = " + quote(value.WriteLiteral(value.Sample(signature.Output()), signature.Output())) + "\n"
	} else if len(results) == 1 {
		s.Want = "# want = " + results[0] + "\n"
	} else if len(results) > 1 {
		s.Want = "# want = [" + strings.Join(results, ", ") + "]\n"
	}
	if signature.Fails {
		s.Want += "# error = true  # where the call must fail\n"
	}
	return s
}

// literal writes a value on one line, as a course's TOML files take it.
func literal(v any, t *value.Type) string {
	v, t = value.Resolve(v, t)
	var parts []string
	switch v := v.(type) {
	case nil:
		return "{}"
	case *big.Int:
		if v.IsInt64() {
			return v.String()
		}
		return course.TOML(v.String())
	case []value.Entry:
		for _, entry := range v {
			if _, isArray := entry.Key.([]any); isArray {
				entry.Key = value.Plain.Format(entry.Key, t.Key, value.MaxBytes)
			}
			parts = append(parts, literal(entry.Key, t.Key)+" = "+literal(entry.Value, t.Elem))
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
		return course.TOML(v)
	}
	if len(parts) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}
