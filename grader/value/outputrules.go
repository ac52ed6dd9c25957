package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/etude/grader/text"
)

// OutputRules compare outputs as the default validator of the ICPC package format does.
type OutputRules struct {
	CaseSensitive, SpaceSensitive bool
	// Floats says that a number is right within either of the tolerances.
	Floats             bool
	Absolute, Relative float64
}

// ParseOutputRules reads that validator's flags.
func ParseOutputRules(flags []string) (r OutputRules, err error) {
	switches := map[string]*bool{"case_sensitive": &r.CaseSensitive, "space_change_sensitive": &r.SpaceSensitive}
	tolerances := map[string][]*float64{
		"float_tolerance": {&r.Absolute, &r.Relative}, "float_absolute_tolerance": {&r.Absolute}, "float_relative_tolerance": {&r.Relative},
	}
	for ; len(flags) > 0; flags = flags[1:] {
		name := flags[0]
		if on := switches[name]; on != nil {
			*on = true
			continue
		} else if tolerances[name] == nil {
			return r, fmt.Errorf("there is no flag %q; there are case_sensitive, space_change_sensitive, float_tolerance, float_absolute_tolerance and float_relative_tolerance", name)
		}
		tolerance, ok := 0.0, false
		if flags = flags[1:]; len(flags) > 0 {
			tolerance, ok = finite(flags[0])
		}
		if r.Floats = true; !ok || tolerance < 0 {
			return r, fmt.Errorf("%s must be followed by a number from 0 up, such as 1e-6", name)
		}
		for _, field := range tolerances[name] {
			*field = tolerance
		}
	}
	return r, nil
}

func finite(token string) (float64, bool) {
	f, ok := decimal(token)
	return f, ok && !math.IsNaN(f) && !math.IsInf(f, 0)
}

var word = text.Pattern(`\S+`)

// Compare returns the first difference between two outputs, or "".
func (r OutputRules) Compare(got, want string) string {
	if reason := compareTokens(got, want, r.match); reason != "" || !r.SpaceSensitive {
		return reason
	}
	wanted, line := word().Split(want, -1), 1
	spaces := word().Split(got, -1)
	for i, space := range spaces {
		if i >= len(wanted) || len(spaces) < len(wanted) {
			return "the words are right, but not the spaces between them"
		} else if space != wanted[i] {
			return fmt.Sprintf("line %d: the spacing %s", line, differing(space, wanted[i], strconv.Quote))
		}
		line += strings.Count(space, "\n")
	}
	return ""
}

func (r OutputRules) match(got, want string) bool {
	if r.Floats {
		if y, isNumber := finite(want); isNumber {
			x, ok := finite(got)
			return ok && math.Abs(x-y) <= max(r.Absolute, r.Relative*math.Abs(y))
		}
	}
	return got == want || !r.CaseSensitive && strings.Map(lowerASCII, got) == strings.Map(lowerASCII, want)
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r - 'A' + 'a'
	}
	return r
}
