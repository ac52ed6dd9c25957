package report

import (
	"strings"
	"unicode"

	"example.com/etude/grader/text"
)

// Harmless returns a text that can drive neither a terminal nor a CI server.
func Harmless(s string) string { return Inert(text.Safe(s)) }

// Inert spells out one character of whatever a CI server would read as a
// command in its log. Unlike GitHub's stop-commands, this holds for each line
// alone, so it lasts through grep and tail.
func Inert(log string) string {
	var out strings.Builder
	for line := range strings.Lines(spellMarkers(log, `\x5b`)) {
		// GitHub looks for "::name::" after any white space.
		if rest, ok := strings.CutPrefix(strings.TrimLeftFunc(line, unicode.IsSpace), "::"); ok && strings.Contains(rest, "::") {
			line = strings.Replace(line, ":", `\x3a`, 1)
		}
		out.WriteString(line)
	}
	return out.String()
}

// spellMarkers replaces the bracket of the markers that GitHub, Azure Pipelines
// and TeamCity obey anywhere in a line.
func spellMarkers(s, bracket string) string {
	for _, marker := range []string{"##", "##vso", "##teamcity"} {
		s = strings.ReplaceAll(s, marker+"[", marker+bracket)
	}
	return s
}
