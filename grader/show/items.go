package show

import (
	"strconv"
	"strings"
)

// This file takes apart values as the harnesses write them out.

// split parts a text at the commas that stand outside brackets and quotes.
func split(written string) []string { return splitAt(written, ',') }

func splitAt(written string, separator byte) (parts []string) {
	depth, quote, start := 0, byte(0), 0
	for i := 0; i < len(written); i++ {
		switch c := written[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '(' || c == '{':
			depth++
		case c == ']' || c == ')' || c == '}':
			depth--
		case c == separator && depth == 0:
			parts, start = append(parts, strings.TrimSpace(written[start:i])), i+1
		}
	}
	if last := strings.TrimSpace(written[start:]); last != "" {
		parts = append(parts, last)
	}
	return parts
}

// itemsOf returns what stands between a value's brackets. Of one that is cut short, it
// returns the items that are complete.
func itemsOf(written string) (items []string, isWhole bool) {
	if len(written) < 2 || !strings.Contains("[({", written[:1]) {
		return nil, true
	} else if !strings.HasSuffix(written, "…") {
		return split(written[1 : len(written)-1]), true
	}
	items = split(written[1:])
	return items[:max(0, len(items)-1)], false
}

// entriesOf returns the keys and values of a map, or the indexes and items of a list.
func entriesOf(written string) (entries [][2]string) {
	items, _ := itemsOf(written)
	for i, item := range items {
		if pair := splitAt(item, ':'); len(pair) == 2 {
			entries = append(entries, [2]string(pair))
		} else {
			entries = append(entries, [2]string{strconv.Itoa(i), item})
		}
	}
	return entries
}
