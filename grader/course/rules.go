package course

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// Rules say what the code of a solution must not use, and what it must.
type Rules struct {
	Forbid  []string `toml:"forbid"  json:"forbid,omitempty"`
	Require []string `toml:"require" json:"require,omitempty"`
}

func (r Rules) hasAnyRule() bool { return len(r.Forbid)+len(r.Require) > 0 }

// HasRules reports whether the exercise or any of its groups has a rule.
func (e *Exercise) HasRules() bool {
	return e.hasAnyRule() || slices.ContainsFunc(e.Groups, func(g Group) bool { return g.hasAnyRule() })
}

// Meaning returns the names of the uses that a rule's word covers in a language, if any.
func (e *Exercise) Meaning(word, language string) []string {
	if word == lang.Loop || word == lang.Recursion {
		return []string{word}
	}
	module, _, _ := strings.Cut(word, ".")
	if slices.Contains(e.Packages, module) || slices.Contains(e.Given, e.Course.FileName(module, language)) {
		return []string{word}
	}
	return e.Course.Lang(language).Rules.Words()[word]
}

// checkRules checks the exercise's rules, or a group's.
func (e *Exercise) checkRules(r Rules) error {
	if !r.hasAnyRule() || e.Course.Pack { // a pack may have left out the language that a word is for
		return nil
	}
	for _, language := range e.Languages {
		if e.Course.Lang(language).Rules.Words == nil {
			return fmt.Errorf("forbid and require cannot be checked in %s; remove them, or name only the other languages under languages in exercise.toml", language)
		}
	}
	for _, word := range r.Forbid {
		if err := e.checkWord(word); err != nil {
			return fmt.Errorf("forbid: %w", err)
		}
	}
	for _, word := range slices.Concat(r.Require, e.Require) {
		if err := e.checkWord(word); err != nil {
			return fmt.Errorf("require: %w", err)
		}
		if lacking := e.lacking(word); len(lacking) > 0 {
			return fmt.Errorf("require: %q means nothing in %s, so no solution in it could pass", word, e.Course.Lang(lacking[0]).Title)
		}
		if slices.Contains(r.Forbid, word) || slices.Contains(e.Forbid, word) {
			return fmt.Errorf("%q is both forbidden and required", word)
		}
	}
	return nil
}

// lacking returns the exercise's languages in which a word means nothing.
func (e *Exercise) lacking(word string) []string {
	return lists.Filter(e.Languages, func(language string) bool { return e.Meaning(word, language) == nil })
}

func (e *Exercise) checkWord(word string) error {
	if len(e.lacking(word)) < len(e.Languages) {
		return nil
	}
	var words, titles []string
	for _, name := range e.Languages {
		language := e.Course.Lang(name)
		words, titles = slices.AppendSeq(words, maps.Keys(language.Rules.Words())), append(titles, language.Title)
	}
	slices.Sort(words)
	advice := `a rule may also be about "loop" or "recursion"`
	if nearest := text.Nearest(word, append([]string{lang.Loop, lang.Recursion}, words...)); nearest != "" && word != "for" && word != "while" {
		advice = fmt.Sprintf("did you mean %q?", nearest)
	}
	return fmt.Errorf("%q is no built-in, method or module that etude knows in %s; %s", word, strings.Join(titles, " or "), advice)
}
