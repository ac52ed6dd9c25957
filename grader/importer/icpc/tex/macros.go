package tex

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/etude/grader/text"
)

type macro struct {
	arguments int
	first     *string // the default of the first argument, if that is optional
	body      string
}

// define reads a macro's parameters and its body.
func (c *converter) define(name string, s *scanner) {
	var m macro
	if m.arguments, _ = strconv.Atoi(s.option()); strings.HasPrefix(s.rest, "[") {
		m.first = new(s.option())
	}
	for ; s.take("#"); m.arguments++ {
		s.char()
	}
	m.arguments, m.body = min(m.arguments, 9), s.argument()
	c.macros[strings.TrimPrefix(name, `\`)] = m
}

var lastCommand = text.Pattern(`\\[A-Za-z]+$`)

// expand puts a macro's body in its place, and reports whether there is such a macro.
func (c *converter) expand(name string, s *scanner) bool {
	m, ok := c.macros[name]
	if !ok {
		return false
	} else if c.expansions++; c.expansions > maxExpansions {
		return false
	}
	var arguments []string
	for i := range m.arguments {
		if i == 0 && m.first != nil {
			arguments = append(arguments, "#1", cmp.Or(s.option(), *m.first))
		} else {
			arguments = append(arguments, fmt.Sprint("#", i+1), s.argument())
		}
	}
	expanded := text.Clip(strings.NewReplacer(arguments...).Replace(m.body), 10_000)
	if lastCommand().MatchString(expanded) && gapBefore(s) != "" { // or its name would run on
		expanded += " "
	}
	s.rest = expanded + s.rest
	return true
}
