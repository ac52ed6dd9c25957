package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"

	"example.com/etude/grader/text"
)

// This file reads and writes strings and floats as Python does. A byte that is
// not UTF-8 is a surrogate from U+DC80 up, as in the harness.
const byteSurrogates = 0xdc00

var escape = text.Pattern(`^\\(?s:[0-7]{1,3}|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|N\{[^}]*\}|.)`)

// unquote returns the value of a string token.
func (c *cursor) unquote(token pyToken) string {
	start := stringStart().FindStringSubmatch(token.text)
	prefix := strings.ToLower(strings.TrimSuffix(start[0], start[1]))
	rest := token.text[len(start[0]) : len(token.text)-len(start[1])]
	if prefix == "r" {
		return rest
	} else if prefix != "" && prefix != "u" {
		c.fail(token.at, "a string with the prefix %s is not supported; write a plain one", prefix)
	}
	var out strings.Builder
	for {
		i := strings.IndexByte(rest, '\\')
		if i < 0 {
			return out.String() + rest
		}
		found := escape().FindString(rest[i:])
		meant, ok := unescape(found)
		if !ok {
			c.fail(token.at+len(token.text)-len(start[1])-len(rest)+i, "the escape %s is not a character", text.Clip(found, 60))
		}
		out.WriteString(rest[:i] + meant)
		rest = rest[i+len(found):]
	}
}

func unescape(escape string) (string, bool) {
	var code uint64
	var err error
	switch letter := escape[1]; {
	case letter == '\n':
		return "", true
	case letter == 'N':
		r, ok := runeNamed(strings.Trim(escape[2:], "{}"))
		return string(r), ok
	case letter >= '0' && letter <= '7':
		code, err = strconv.ParseUint(escape[1:], 8, 32)
	case letter == 'x' || letter == 'u' || letter == 'U':
		code, err = strconv.ParseUint(escape[2:], 16, 31)
	default:
		if i := strings.IndexByte(`\'"abfnrtv`, letter); i >= 0 {
			return "\\'\"\a\b\f\n\r\t\v"[i : i+1], true
		}
		return escape, true
	}
	if code >= byteSurrogates+0x80 && code <= byteSurrogates+0xff {
		return string([]byte{byte(code)}), true
	}
	return string(rune(code)), err == nil && utf8.ValidRune(rune(code))
}

var runesByName = sync.OnceValue(func() map[string]rune {
	runes := map[string]rune{}
	for r := range unicode.MaxRune {
		if name := runenames.Name(r); name != "" && name[0] != '<' {
			runes[name] = r
		}
	}
	return runes
})

func runeNamed(name string) (rune, bool) {
	r, ok := runesByName()[strings.ToUpper(name)]
	return r, ok
}

// pythonQuote is Python's repr of a string.
func pythonQuote(s string) string {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	out := []byte{byte(quote)}
	for i, r := range s {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)):
			out = fmt.Appendf(out, `\u%04x`, byteSurrogates+int(s[i]))
		case r == quote || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\t' || r == '\n' || r == '\r':
			out = append(out, '\\', "tn  r"[r-'\t'])
		case unicode.IsPrint(r):
			out = utf8.AppendRune(out, r)
		case r <= 0xff:
			out = fmt.Appendf(out, `\x%02x`, r)
		case r <= 0xffff:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
	}
	return string(out) + string(quote)
}

// pythonFloat is Python's repr of a float.
func pythonFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsInf(f, 0) || math.IsNaN(f):
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(f), "+"))
	case size >= 1e16 || size != 0 && size < 1e-4:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}
