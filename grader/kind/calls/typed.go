package calls

import (
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// readTyped reads calls that are parted by semicolons.
func readTyped(line string) (w course.WrittenCase, _ error) {
	call := ""
	for piece := range strings.SplitSeq(line, ";") {
		call += piece
		// A semicolon in a string leaves a call that does not parse yet.
		if _, err := value.ParseCall(strings.TrimSpace(call)); err == nil {
			w.Calls, call = append(w.Calls, strings.TrimSpace(call)), ""
		} else {
			call += ";"
		}
	}
	if strings.Trim(call, "; \t") != "" || len(w.Calls) == 0 {
		_, err := value.ParseCall(strings.TrimSpace(strings.TrimSuffix(call, ";")))
		return w, err
	}
	return w, nil
}

func writeTyped(e *course.Exercise, style value.Style, calls []course.Call) string {
	written := make([]string, len(calls))
	for i, call := range calls {
		f := e.Of(call).Signature
		_, args, _ := strings.Cut(value.WriteCall(f, e.Args(call)), "(")
		written[i] = style.Function(f) + "(" + args
	}
	return strings.Join(written, "; ")
}
