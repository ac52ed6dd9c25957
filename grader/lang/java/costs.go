package java

import (
	_ "embed"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"example.com/etude/grader/lang/java/classfile"
	"example.com/etude/grader/text"
)

// This file says how a call of the library is charged. The library's code is never
// looked into, so all its versions count alike.

//go:embed costs.txt
var costRules string

// A charge is a call of a method of Costs.java.
type charge struct {
	method   string
	operands []string // the receiver, the result, or the place of an argument
}

const (
	receiverOperand = "this"
	resultOperand   = "result"
)

type costRule struct {
	pattern *regexp.Regexp
	charges []charge
}

var exceptions = sync.OnceValue(func() (rules []costRule) {
	for line := range strings.Lines(costRules) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		rule := costRule{pattern: regexp.MustCompile("^(?:" + fields[0] + ")$")}
		for _, call := range fields[1:] {
			method, operands, _ := strings.Cut(strings.TrimSuffix(call, ")"), "(")
			rule.charges = append(rule.charges, charge{method, strings.Split(operands, ",")})
		}
		rules = append(rules, rule)
	}
	return rules
})

var (
	collectionType = text.Pattern(`^Ljava/(lang/Iterable|util/\w*(Collection|List|Set|Map|Queue|Deque));`)
	typeLetters    = map[string]byte{
		"I": 'i', "J": 'i', classfile.Object: 'o', "Ljava/math/BigInteger;": 'n', "Ljava/math/BigDecimal;": 'n', "Ljava/util/BitSet;": 'n',
		"Ljava/lang/String;": 's', "Ljava/lang/CharSequence;": 's', "Ljava/lang/StringBuffer;": 's',
	}
)

// letter sorts a type as costs.txt describes.
func letter(t string) byte {
	switch {
	case typeLetters[t] != 0:
		return typeLetters[t]
	case t[0] == '[':
		return 'a'
	case collectionType().MatchString(t):
		return 'c'
	}
	return 'x'
}

// chargesFor returns those for a method of the library. The general rule is that a call goes
// once through each argument that it declares as a collection, or as an array or a text that no index
// follows, and makes its result if that is an array, a string or a large number. What it
// takes or returns as an Object it only keeps, and a collection that it returns is a view.
func chargesFor(m classfile.Member) (charges []charge) {
	params, result := classfile.Types(m.Descriptor)
	var letters []byte
	for _, param := range params {
		letters = append(letters, letter(param))
	}
	call := simpleName(m.Owner) + "." + m.Name + "(" + string(letters) + ")"
	for _, rule := range exceptions() {
		if rule.pattern.MatchString(call) {
			return rule.charges
		}
	}
	for i, l := range letters {
		if isIndexed := i+1 < len(letters) && letters[i+1] == 'i'; strings.IndexByte("ascn", l) >= 0 && !isIndexed {
			charges = append(charges, charge{"scan", []string{strconv.Itoa(i)}})
		}
	}
	if l := letter(result); l == 'a' || l == 'n' || result == "Ljava/lang/String;" {
		charges = append(charges, charge{"copy", []string{resultOperand}})
	}
	return charges
}
