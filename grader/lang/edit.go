package lang

import "fmt"

// An Edit replaces some bytes of a source.
type Edit struct {
	Start, End int
	With       string
}

// Slips has what may be written by mistake for an operator or a word, where those are as in C.
var Slips = map[string][]string{
	"<": {"<="}, "<=": {"<"}, ">": {">="}, ">=": {">"}, "==": {"!="}, "!=": {"=="}, "&&": {"||"}, "||": {"&&"},
	"+": {"-"}, "-": {"+"}, "*": {"+"}, "/": {"*"}, "%": {"/"}, "<<": {">>"}, ">>": {"<<"}, "&": {"|"}, "|": {"&"}, "^": {"|"},
	"+=": {"-=", "="}, "-=": {"+="}, "*=": {"+="}, "|=": {"="}, "++": {"--"}, "--": {"++"}, "!": {""},
	"true": {"false"}, "false": {"true"}, "min": {"max"}, "max": {"min"}, "break": {"continue"}, "continue": {"break"},
}

// OffByOne returns the numbers beside a literal, each with a suffix and fit to follow any operator.
func OffByOne(n int64, suffix string) []string {
	if n == 0 {
		return []string{"1" + suffix, "(-1" + suffix + ")"}
	}
	return []string{fmt.Sprint(n+1, suffix), fmt.Sprint(n-1, suffix)}
}
