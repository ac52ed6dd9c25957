package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestSafeTextStaysText(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		raw := string(rapid.SliceOf(rapid.Byte()).Draw(r, "bytes")) + rapid.String().Draw(r, "runes")
		limit := rapid.IntRange(3, 50).Draw(r, "limit")
		safe := Safe(raw)
		control := func(c rune) bool { return c != '\n' && c != '\t' && unicode.In(c, unicode.Cc, unicode.Cf) }
		if clipped := Clip(safe, limit); strings.ContainsFunc(safe, control) || !utf8.ValidString(clipped) || len(clipped) > limit || Safe(safe) != safe {
			r.Fatalf("%q became %q and %q", raw, safe, clipped)
		}
	})
	if got := Safe("é\x1b[2J\xff\r\n"); got != `é\x1b[2J\xff\r`+"\n" {
		t.Error(got)
	}
}

func TestSnake(t *testing.T) {
	for name, want := range map[string]string{"MinMax": "min_max", "Game24": "game24", "HTTPStatus": "http_status", "LCS": "lcs", "rowID": "row_id", "NQueens": "n_queens"} {
		if got := Snake(name); got != want {
			t.Errorf("%s became %s", name, got)
		}
	}
}
