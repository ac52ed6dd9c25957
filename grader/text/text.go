// Package text reads what people type and prepares it for display.
package text

import (
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns the bytes of a file into text with no byte-order mark and with
// plain line ends.
func Decode(data []byte) string {
	// Neither Nop nor the UTF-16 decoder, which replaces bad input, can fail.
	data, _, _ = transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Read returns a regular file as text, or an error if it has over limit bytes.
func Read(files fs.FS, name string, limit int64) (string, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() { // opening a named pipe would hang
		return "", fmt.Errorf("%s: not a regular file", name)
	}
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := ReadAtMost(file, limit)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return Decode(data), nil
}

// ReadAtMost is io.ReadAll that refuses more than limit bytes.
func ReadAtMost(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("larger than the limit of %s", Bytes(limit))
	}
	return data, err
}

// Safe spells out control characters and bytes that are not UTF-8, so that s
// cannot drive a terminal. Line ends and tabs stay.
func Safe(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, width := utf8.DecodeRuneInString(s)
		invalid := r == utf8.RuneError && width == 1
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) && !invalid {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.Quote(s[:width]), `"`))
		}
		s = s[width:]
	}
	return out.String()
}

// Line is Safe for text that must stay on one line.
func Line(s string) string { return strings.ReplaceAll(Safe(s), "\n", `\n`) }

// Clip cuts s to at most limit bytes, between characters, and marks the cut.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := max(0, limit-len("…"))
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + "…"
}

// Brief is Line for at most limit bytes of s.
func Brief(s string, limit int) string { return Line(Clip(s, limit)) }

// Indent puts a margin before each line that is not empty.
func Indent(s, margin string) string {
	var out strings.Builder
	for line := range strings.Lines(s) {
		if line != "\n" {
			out.WriteString(margin)
		}
		out.WriteString(line)
	}
	return out.String()
}

// Count writes "1 step" or "2,584 steps".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number writes "2,584".
func Number[N int | int64](n N) string { return humanize.Comma(int64(n)) }

// Bytes writes a size such as "256 MiB".
func Bytes(n int64) string { return strings.Replace(humanize.IBytes(uint64(n)), ".0 ", " ", 1) }

// Nearest returns the choice that word is probably a slip for, or "".
func Nearest(word string, choices []string) string {
	word = strings.ToLower(Clip(word, 100))
	best, least := "", len(word)/3+2
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if len(word) >= 3 && strings.Contains(strings.ToLower(choice), word) {
			distance = min(distance, 2)
		}
		if distance < least {
			best, least = choice, distance
		}
	}
	return best
}

// Suggest ends a message about an unknown word with what was probably meant,
// or else with the choices.
func Suggest(word string, choices []string) string {
	if nearest := Nearest(word, choices); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "choose from " + Clip(strings.Join(choices, ", "), 300)
}

// Snake turns a Go name into a Python one: HTTPStatus becomes http_status.
func Snake(name string) string {
	var out strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' {
			startsWord := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if !unicode.IsUpper(runes[i-1]) || startsWord {
				out.WriteByte('_')
			}
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// Pattern compiles a regular expression when it is first used. Every command,
// and every process in the sandbox, would pay for one that is compiled at start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// ExcerptLines is the most lines that an excerpt has.
const ExcerptLines = 20

// Excerpt makes a solution's or a course's text safe and short.
func Excerpt(s string) string { return excerpt(s, ExcerptLines) }

// LongExcerpt has room for a test's report of its failure.
func LongExcerpt(s string) string { return excerpt(s, 4*ExcerptLines) }

func excerpt(s string, most int) string {
	s = Safe(Clip(strings.TrimRight(s, "\n"), 75*most))
	if lines := strings.SplitN(s, "\n", most+1); len(lines) > most {
		return strings.Join(lines[:most], "\n") + "\n…"
	}
	return s
}
