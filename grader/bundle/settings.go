package bundle

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
)

// shellSettings returns the variables that the scripts read.
func shellSettings(options Options, etude program) (string, error) {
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
	return fmt.Sprintf("OPTIONS=(%s)\nVISIBILITY=%s\nPACKAGES=(%s)\nETUDE_BUILT_WITH=%s\nARCHITECTURE=%s\n",
		quote(flags...), quote(options.Visibility), quote(options.Packages...), quote(etude.goVersion), quote(etude.architecture)), nil
}

func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

// toolchainSetup returns the shell code that installs the languages of all code that
// grading may run. A generator or a checker need not be in the exercise's language.
func toolchainSetup(c *course.Course, exercises []*course.Exercise, only string) string {
	needs := map[string]lang.Bundling{}
	need := func(language string) {
		if bundling := c.Lang(language).Bundling; bundling.Setup != "" {
			needs[language] = bundling
		}
	}
	for _, e := range exercises {
		for _, language := range e.Accepted(only) {
			need(language)
			need(e.References.Prefer(language).Language)
			if len(e.Checkers) > 0 {
				need(e.Checkers.Prefer(language).Language)
			}
		}
		for _, language := range e.ValidatorLanguages() {
			needs[language.Name] = language.Bundling // even where a table overrides the language
		}
		if e.Generator != nil {
			need(e.Generator.Language)
		}
	}
	var setup strings.Builder
	for _, language := range slices.Sorted(maps.Keys(needs)) {
		bundling := needs[language]
		setup.WriteString(bundling.Setup)
		if packages := course.PackagesOf(exercises); len(packages) > 0 && bundling.PackageSetup != nil {
			setup.WriteString(bundling.PackageSetup(packages))
		}
	}
	return setup.String()
}
