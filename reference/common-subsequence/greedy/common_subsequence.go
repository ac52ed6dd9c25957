package commonsubsequence

import "strings"

// CommonSubsequence matchs each letter of a with the next such letter of b.
func CommonSubsequence(a, b string) string {
	common := ""
	for _, letter := range a {
		if _, rest, found := strings.Cut(b, string(letter)); found {
			common, b = common+string(letter), rest
		}
	}
	return common
}
