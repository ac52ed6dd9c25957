package bundle

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/etude/grader/course"
)

// shellSettings returns the variables that the scripts read.
func shellSettings(exercises []*course.Exercise, options Options, etude program) (string, error) {
	packageName := regexp.MustCompile(`^[a-z0-9][a-z0-9+.-]+(=[A-Za-z0-9+.:~-]+)?$`)
	for _, name := range options.Packages {
		if !packageName.MatchString(name) {
			return "", fmt.Errorf("--apt: %q is no name of a package; separate names with commas, as in gcc,libc6-dev", name)
		}
	}
	var flags []string
	if options.Language != "" {
		flags = append(flags, "--lang="+options.Language)
	}
	if options.Seed != nil {
		flags = append(flags, fmt.Sprint("--seed=", *options.Seed))
	}
	if options.AllowTests {
		flags = append(flags, "--allow-tests")
	}
	needs := toolchains(exercises, options.Language)
	return fmt.Sprintf("OPTIONS=(%s)\nVISIBILITY=%s\nPACKAGES=(%s)\nNEEDS_PYTHON=%t\nNEEDS_GO=%t\nGO_VERSION=%s\nARCHITECTURE=%s\n",
		quote(flags...), quote(options.Visibility), quote(options.Packages...),
		needs[course.Python], needs[course.Go], quote(etude.goVersion), quote(etude.architecture)), nil
}

func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

// toolchains returns the languages of all code that grading may run. A Python
// exercise can have its generator or its checker in Go.
func toolchains(exercises []*course.Exercise, only string) map[string]bool {
	needs := map[string]bool{}
	for _, e := range exercises {
		for _, language := range e.Accepted(only) {
			needs[language], needs[e.References.Prefer(language).Language] = true, true
			if len(e.Checkers) > 0 {
				needs[e.Checkers.Prefer(language).Language] = true
			}
		}
		if e.Generator != nil {
			needs[e.Generator.Language] = true
		}
	}
	return needs
}
