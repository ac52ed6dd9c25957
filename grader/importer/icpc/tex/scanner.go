package tex

import (
	"strings"
	"unicode/utf8"

	"example.com/etude/grader/text"
)

// A scanner holds the TeX that is yet to be read.
type scanner struct{ rest string }

func (s *scanner) take(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *scanner) char() string {
	_, size := utf8.DecodeRuneInString(s.rest)
	char := s.rest[:size]
	s.rest = s.rest[size:]
	return char
}

func (s *scanner) skipSpace() { s.rest = strings.TrimLeft(s.rest, " \t") }

// until returns what comes before the end, or all if there is none, and passes the end.
func (s *scanner) until(end string) (before string) {
	before, s.rest, _ = strings.Cut(s.rest, end)
	return before
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// name reads what follows a backslash: a word, or else one character.
func (s *scanner) name() string {
	after := strings.TrimLeftFunc(s.rest, isLetter)
	name := s.rest[:len(s.rest)-len(after)]
	if name == "" {
		return s.char()
	}
	s.rest = strings.TrimPrefix(after, "*")
	return name
}

// balanced returns what comes before the closing mark of an opening one that has been read.
func (s *scanner) balanced(opening, closing string) string {
	start, depth := s.rest, 0
	for s.rest != "" {
		length := len(start) - len(s.rest)
		switch {
		case s.take(closing):
			if depth--; depth < 0 {
				return start[:length]
			}
		case s.take(opening):
			depth++
		case s.char() == `\`:
			s.char()
		}
	}
	return start
}

// argument reads a group in braces, a command or one character.
func (s *scanner) argument() string {
	s.rest = strings.TrimLeft(s.rest, " \t\n")
	if s.take("{") {
		return s.balanced("{", "}")
	} else if s.take(`\`) {
		return `\` + s.name()
	}
	return s.char()
}

// option reads an argument in brackets, if there is one.
func (s *scanner) option() string {
	if s.take("[") {
		return s.balanced("[", "]")
	}
	return ""
}

func (s *scanner) options() {
	for strings.HasPrefix(s.rest, "[") {
		s.option()
	}
}

var (
	length       = text.Pattern(`^[ =]*-?[\d.]+ ?[a-z]{2}\b`)
	rowSpace     = text.Pattern(`^\[-?[\d.]+ ?[a-z]{2}\]`)
	conditionEnd = text.Pattern(`\\fi\b|$`)
)

// conditional reads the branches of an \if that has been begun.
func (s *scanner) conditional() (branches string) {
	at := conditionEnd().FindStringIndex(s.rest)
	branches, s.rest = s.rest[:at[0]], s.rest[at[1]:]
	return branches
}

// environment reads the body of one that has been begun.
func (s *scanner) environment(name string) string {
	return s.balanced(`\begin{`+name+`}`, `\end{`+name+`}`)
}

// split parts TeX at a separator, wherever that is outside of groups and environments.
func split(source, separator string) (parts []string) {
	s, start := scanner{source}, 0
	for s.rest != "" {
		at := len(source) - len(s.rest)
		switch {
		case s.take(separator):
			if isLetter(rune(separator[len(separator)-1])) && strings.IndexFunc(s.rest, isLetter) == 0 {
				continue // a longer command
			}
			s.take(rowSpace().FindString(s.rest))
			parts, start = append(parts, source[start:at]), len(source)-len(s.rest)
		case s.take(`\begin`):
			s.environment(s.argument())
		case s.take("{"):
			s.balanced("{", "}")
		case s.char() == `\`:
			s.char()
		}
	}
	return append(parts, source[start:])
}
