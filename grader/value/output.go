package value

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/etude/grader/text"
)

// Tokens compares the outputs of two programs word by word; how the words are
// spaced or split into lines does not matter.
func (c Comparer) Tokens(got, want string) string {
	return compareTokens(got, want, func(a, b string) bool { return a == b })
}

// Floats is like Tokens, but two numbers match if they are within the tolerance.
// Two whole numbers must be equal.
func (c Comparer) Floats(got, want string) string {
	return compareTokens(got, want, func(a, b string) bool {
		if x, y := wholeNumber().FindStringSubmatch(a), wholeNumber().FindStringSubmatch(b); x != nil && y != nil {
			return x[2] == y[2] && (x[1] == y[1] || x[2] == "0")
		}
		x, gotNumber := decimal(a)
		y, wantNumber := decimal(b)
		if gotNumber && wantNumber {
			return c.close(x, y)
		}
		return a == b
	})
}

// wholeNumber finds the minus, if any, and the digits that count.
var wholeNumber = text.Pattern(`^(?:\+|(-))?0*(\d+)$`)

func decimal(token string) (float64, bool) {
	f, err := strconv.ParseFloat(token, 64)
	return f, err == nil && !strings.ContainsAny(token, "xX_") // those are Go's own spellings
}

func compareTokens(got, want string, match func(got, want string) bool) string {
	wanted := strings.Fields(want)
	count, number := 0, 0
	for line := range strings.Lines(got) {
		number++
		for i, token := range strings.Fields(line) {
			switch {
			case count == len(wanted):
				return fmt.Sprintf("line %d: the output should end before %q", number, text.Clip(token, itemWidth))
			case !match(token, wanted[count]):
				return fmt.Sprintf("line %d, word %d %s", number, i+1, differing(token, wanted[count], strconv.Quote))
			}
			count++
		}
	}
	if count < len(wanted) {
		return fmt.Sprintf("the output ends after %s; %q should follow", text.Count(count, "word"), text.Clip(wanted[count], itemWidth))
	}
	return ""
}

// Lines compares the outputs of two programs line by line. Only the style of
// the line ends, and empty lines at the very end, do not matter.
func (c Comparer) Lines(got, want string) string {
	have, need := lines(got), lines(want)
	for i := range max(len(have), len(need)) {
		switch {
		case i == len(have):
			return fmt.Sprintf("line %d is missing: %q", i+1, text.Clip(need[i], itemWidth))
		case i == len(need):
			return fmt.Sprintf("line %d should not be there: %q", i+1, text.Clip(have[i], itemWidth))
		case have[i] != need[i]:
			return fmt.Sprintf("line %d %s", i+1, differing(have[i], need[i], strconv.Quote))
		}
	}
	return ""
}

func lines(output string) []string {
	output = strings.TrimRight(strings.ReplaceAll(output, "\r\n", "\n"), "\n")
	if output == "" {
		return nil
	}
	return strings.Split(output, "\n")
}

// differing quotes two texts that are not the same, so that spaces show.
func differing(got, want string, quote func(string) string) string {
	if max(len(got), len(want)) <= itemWidth {
		return fmt.Sprintf("is %s, not %s", quote(got), quote(want))
	}
	a, b := []rune(got), []rune(want)
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	from := max(0, at-15)
	return fmt.Sprintf("differs at character %d: %s, not %s",
		at+1, quote(string(a[from:min(len(a), at+25)])), quote(string(b[from:min(len(b), at+25)])))
}
