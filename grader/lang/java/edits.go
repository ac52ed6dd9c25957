package java

import (
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// These two are in the form of bareCode.
var (
	typeArguments = text.Pattern(`^< ((\p{Lu}\S* |(int|long|char|double|boolean) \[ |[\[\],.?<] |extends |super |>+ )*>+ )`)
	// An assignment, an increment or a call, and no declaration.
	plainStatement = text.Pattern(`^([\pL_$][\pL\pN_$]*) (\[ [^\]]|[.(] |\S*= |\+\+ |-- )`)
)

// findEdits works on tokens. Where they mislead it, the mutant does not compile.
func findEdits(source string, _ lang.Evaluate) (edits []lang.Edit, _ error) {
	var offsets []int
	var words []string
	for offset, token := range tokens(source) {
		offsets, words = append(offsets, offset), append(words, token)
	}
	add := func(first, last int, with string) {
		edits = append(edits, lang.Edit{Start: offsets[first], End: offsets[last] + len(words[last]), With: with})
	}
	const longestType = 24 // tokens
	from := func(i int) string { return strings.Join(words[i:min(i+longestType, len(words))], " ") + " " }
	braces, brackets := 0, 0
	for i := 0; i < len(words); i++ {
		switch word := words[i]; word {
		case "{", "}":
			braces += strings.Count(word, "{") - strings.Count(word, "}")
		case "(", ")":
			brackets += strings.Count(word, "(") - strings.Count(word, ")")
		case "if":
			if end := closing(words, i+1, ")"); end > i+2 {
				add(i+2, end-1, "false && ("+source[offsets[i+2]:offsets[end]]+")")
			}
		}
		if generic := typeArguments().FindStringSubmatch(from(i)); generic != nil {
			i += strings.Count(generic[1], " ")
			continue
		} else if braces == 0 {
			continue
		}
		for _, with := range lang.Slips[words[i]] {
			add(i, i, with)
		}
		digits := strings.TrimRight(words[i], "lL")
		if n, err := strconv.ParseInt(digits, 0, 64); err == nil {
			for _, with := range lang.OffByOne(n, words[i][len(digits):]) {
				add(i, i, with)
			}
		}
		if braces > 1 && brackets == 0 && strings.Contains("{};", words[i-1]) && isPlainStatement(from(i)) {
			if end := closing(words, i, ";"); end > i {
				add(i, end, ";")
			}
		}
	}
	return edits, nil
}

func isPlainStatement(code string) bool {
	found := plainStatement().FindStringSubmatch(code)
	return found != nil && (found[1] == "this" || !slices.Contains(keywords, found[1]))
}

// closing returns the place of the first such token from start on that leaves no bracket open, or -1.
func closing(words []string, start int, token string) int {
	for i, depth := start, 0; i < len(words) && depth >= 0; i++ {
		switch words[i] {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth == 0 && words[i] == token {
			return i
		}
	}
	return -1
}
