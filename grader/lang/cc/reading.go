package cc

import (
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// reserved has the keywords of both languages, and the library's names that most solutions use.
const reserved = `auto bool break case catch char class const constexpr continue default define delete do double else enum false float for
	goto if include inline int long namespace new nullptr operator private public return short signed sizeof static struct switch template
	this throw true try typedef typename union unsigned using void while NULL abs cin cout endl free main malloc map max min pair printf
	queue scanf set sort stack std string swap unordered_map unordered_set vector`

var reading = lang.Reading{
	Code:   bareCode,
	Syntax: lang.Syntax{LineComment: "//", BlockComment: [2]string{"/*", "*/"}, Quotes: []string{`"`, "'"}, Reserved: reserved},
}

var literalOrLayout = text.Pattern(`"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|(\s|//.*|/\*(?s:.*?)\*/)+`)

// bareCode returns a source with one space for each run of comments and white space.
func bareCode(source string) string {
	return strings.TrimSpace(literalOrLayout().ReplaceAllStringFunc(source, func(found string) string {
		if found[0] == '"' || found[0] == '\'' {
			return found
		}
		return " "
	}))
}

var (
	scanfCall        = text.Pattern(`scanf\s*\([^;]*;`)
	addressOrReserve = text.Pattern(`([^\w\s)\]&]|return)\s*&[\s(*]*\w[\w.>)-]*\s*\[|[.>]\s*reserve\s*\(`)
)

// outrunsChecks reports whether a source may index past a container's size in a way that
// works everywhere else: as in &v[n], or within what it has reserved.
func outrunsChecks(files []lang.File) bool {
	return slices.ContainsFunc(files, func(f lang.File) bool {
		return addressOrReserve().MatchString(scanfCall().ReplaceAllString(bareCode(f.Text), ""))
	})
}

var uncounted = text.Pattern(`\w*(no_sanitize|disable_sanitizer|__sanitizer_cov|__real_[a-z]|__wrap_)\w*`)

// refuseUncounted refuses a source that names a way to turn the count off.
func refuseUncounted(files []lang.File) []lang.Fault {
	for _, file := range files {
		if at := uncounted().FindStringIndex(file.Text); at != nil {
			place := lang.Place{File: file.Name, Line: 1 + strings.Count(file.Text[:at[0]], "\n")}
			return lang.Refuse(place, "%s is not allowed, since steps must be counted", file.Text[at[0]:at[1]])
		}
	}
	return nil
}
