// Package java builds and runs solutions in Java 17 or later. A javac that is kept warm
// compiles a source as it is written. The counting and tracing are then inserted into its
// class files, and the harness runs those in a JVM of their own.
package java

import (
	_ "embed"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

const extension = ".java"

//go:embed setup.sh
var bundleSetup string

// Language is Java.
var Language = &lang.Language{
	Name: "java", Title: "Java", Extension: extension, Style: style, Stem: className,
	Full:       true,
	NewBuilder: func(env lang.Env) lang.Builder { return &builder{env: env} },
	// Calls and plain loops take 100 to 500 million a second, lists and streams 40 million, and code that only fills maps about 5.
	StepsPerSecond: 50_000_000,
	StartTime:      60 * time.Millisecond,
	Phrases: lang.Phrases{
		Adds:      `(\w+)\.(?:add|offer|push)(?:First|Last)?\(`,
		Set:       "a HashSet",
		KeptState: "a memo in a static field",
		Keeps:     `\bstatic\b[^({]*[=;]|\b(enum|interface)\b`,
		Stores:    `Map|\.(set|put)\w*\(|\]\s*[-+*|]?=[^=]`,
		Chance: []lang.Chance{
			{Sign: "Set.of(", Name: "the order of a loop over Set.of", Remedy: "Java shuffles that order, so use a list."},
			{Sign: "Map.of", Name: "the order of a loop over Map.of", Remedy: "Java shuffles that order, so use a TreeMap or a LinkedHashMap."},
		},
	},
	Bundling: lang.Bundling{Setup: bundleSetup},
	Reading:  reading, Authoring: authoring, Rules: rules,
	Editing: lang.Editing{Programs: []string{"javac"}, Ignored: []string{"*.class"}},
}

var style = value.Style{
	True: "true", False: "false", Nothing: "null", Open: "(", Is: "=", Close: ")",
	Fail: "throw an IllegalArgumentException", Name: camelCase, CallsClass: true,
	Code: value.Code{Literal: argument, Construct: construct, Comment: "//"},
}

var keywords = strings.Fields(`abstract assert boolean break byte case catch char class const continue default do double
	else enum extends false final finally float for goto if implements import instanceof int interface long native new null
	package private protected public return short static strictfp super switch synchronized this throw throws transient
	true try void volatile while _`)

// camelCase turns a Go name into one for a method or a variable: HTTPStatus becomes httpStatus.
func camelCase(name string) string {
	first, _, _ := strings.Cut(text.Snake(name), "_")
	if name = first + string([]rune(name)[len([]rune(first)):]); slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

// className turns an exercise's id into the name of a class: word-break becomes WordBreak.
func className(id string) string {
	var name []rune
	for _, word := range strings.FieldsFunc(id, func(r rune) bool { return r == '-' || r == '_' }) {
		letters := []rune(word)
		name = append(append(name, unicode.ToUpper(letters[0])), letters[1:]...)
	}
	if len(name) == 0 || unicode.IsDigit(name[0]) {
		return "Exercise" + string(name)
	}
	return string(name)
}
