package course

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// This file makes Exercise.Digest. Progress and results store it, so a key that an exercise
// does not use must add nothing to it.

func (e *Exercise) digest() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%#v", []any{e.ID, e.Kind.Name, e.SignatureText, e.Types, e.Compare, e.Tolerance, e.Limits, e.Course.Commands})
	files := slices.Concat(e.Checkers, e.ShownTests, e.HiddenTests, e.References)
	if e.Compare == ByValidator {
		fmt.Fprintf(hash, "%#v", []any{e.Validator, e.ValidatorFiles})
	}
	if e.Refactoring {
		fmt.Fprint(hash, "refactoring")
	}
	if e.Generator != nil {
		files = append(files, *e.Generator)
	}
	digestContents(hash, files)
	if len(e.Observe)+len(e.Raises) > 0 {
		fmt.Fprintf(hash, "%q %q", e.Observe, e.Raises)
	}
	e.digestFiles(hash)
	cases := e.Examples
	for _, group := range e.Groups {
		fmt.Fprintf(hash, "%#v", []any{group.Name, group.Points, group.Speed, group.MinSteps, group.Sizes, group.Tests})
		if group.Repeat > 1 {
			fmt.Fprint(hash, group.Repeat)
		}
		fmt.Fprint(hash, group.rulesText())
		if group.Partial {
			fmt.Fprint(hash, "partial")
		}
		if group.Function > 0 {
			fmt.Fprint(hash, "function", group.Function)
		}
		cases = slices.Concat(cases, group.Cases)
	}
	for _, c := range cases {
		for _, call := range c.Calls {
			fmt.Fprintf(hash, "%q %q %x %s\n", c.Group, c.Name, sha256.Sum256(call.Input), call.digestText())
		}
	}
	fmt.Fprint(hash, e.rulesText())
	if e.Prompts == IgnorePrompts {
		fmt.Fprint(hash, "prompts ignored")
	}
	if !e.Course.Pack && slices.ContainsFunc(e.Languages, e.ShowsAllTests) {
		fmt.Fprint(hash, "all shown")
	}
	if e.Practice != nil {
		hash.Write(e.Practice.digest)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func digestContents(hash io.Writer, files []File) {
	for _, file := range files {
		fmt.Fprintln(hash, file.Path, len(file.Text), file.Text)
	}
}

// digestFiles writes the keys files, given and packages.
func (e *Exercise) digestFiles(hash io.Writer) {
	if len(e.Files)+len(e.Given)+len(e.Packages) == 0 {
		return
	}
	fmt.Fprintf(hash, "%q %q", e.Files, e.Packages)
	files := slices.Clone(e.GivenFiles)
	for _, reference := range e.References {
		files = append(files, reference.Others...)
	}
	digestContents(hash, files)
}

func (r Rules) rulesText() string {
	if !r.hasAnyRule() {
		return ""
	}
	return fmt.Sprintf("forbid %q require %q", r.Forbid, r.Require)
}

// digestText returns the answer in Go's syntax. Package fmt would take seconds for the answers of a contest problem.
func (c Call) digestText() []byte {
	function := strings.Repeat("+", c.Function)
	if c.Want == nil {
		return []byte("(*course.Answer)(nil)" + function)
	} else if c.Want.Value == nil {
		return fmt.Appendf(nil, "&course.Answer{Value:[]uint8(nil), Failed:%t}%s", c.Want.Failed, function)
	}
	text := slices.Grow([]byte("&course.Answer{Value:[]uint8{"), len("0xff, ")*len(c.Want.Value))
	for i, b := range c.Want.Value {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendUint(append(text, "0x"...), uint64(b), 16)
	}
	return fmt.Appendf(text, "}, Failed:%t}%s", c.Want.Failed, function)
}
