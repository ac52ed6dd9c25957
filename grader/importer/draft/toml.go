package draft

import (
	"strings"
	"unicode"

	"example.com/etude/grader/course"
)

// Key returns a line of TOML, or nothing for an empty text.
func Key(name, value string) string {
	if value == "" {
		return ""
	}
	return name + " = " + Quote(value) + "\n"
}

// ListKey is Key for a list. A long one gets a line for each item.
func ListKey(name string, values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = Quote(value)
	}
	if line := strings.Join(quoted, ", "); len(values) == 0 {
		return ""
	} else if len(line) <= 80 && !strings.Contains(line, "\n") {
		return name + " = [" + line + "]\n"
	}
	return name + " = [\n  " + strings.Join(quoted, ",\n  ") + ",\n]\n"
}

// Quote writes a TOML string. One of several lines stays on several, where that needs no escapes.
func Quote(s string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if strings.Contains(strings.TrimSuffix(s, "\n"), "\n") && !strings.Contains(s, "'''") && !strings.HasSuffix(s, "'") && !strings.ContainsFunc(s, isControl) {
		return "'''\n" + s + "'''"
	}
	return course.TOML(s)
}
