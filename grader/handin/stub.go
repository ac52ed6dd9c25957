package handin

import (
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

var (
	pythonProse = text.Pattern(`(?s)""".*?"""|'''.*?'''|#[^\n]*`)
	goProse     = text.Pattern(`(?s)/\*.*?\*/|//[^\n]*`)
	// The lines of a stub: the heads of functions, imports and the marker.
	stubLines = text.Pattern(`(?m)^\s*(def \w+\((\s*[^:\n]*(:[^:\n]*)?,\n)*[^\n]*:|func [^\n{]*\{|\}|(package|import|from) [^\n;]*|` +
		`if __name__ == .__main__.:|main\(\)|raise NotImplementedError(\(.*\))?|panic\("not implemented.*"\))[ \t]*$`)
)

// isOnlyStub reports whether a file holds no work. It need not be today's stub:
// the student may have had an older pack, or have changed only comments.
func isOnlyStub(s grader.Submission) bool {
	if s.IsStub() || s.Err != nil {
		return s.IsStub()
	}
	code := withoutProse(s.Language, s.Entry().Text)
	if stub := s.Exercise.Stubs.Prefer(s.Language); slices.Equal(lines(code), lines(withoutProse(s.Language, stub.Text))) {
		return true
	}
	return course.HasMarker(code) && strings.TrimSpace(stubLines().ReplaceAllString(code, "")) == ""
}

func withoutProse(language, source string) string {
	switch language {
	case course.Python:
		return pythonProse().ReplaceAllString(source, "")
	case course.Go:
		return goProse().ReplaceAllString(source, "")
	}
	return source
}

// lines returns those that are not blank.
func lines(code string) (kept []string) {
	for line := range strings.Lines(code) {
		if line = strings.TrimRight(line, " \t\n"); line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}
