package bundle

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/etude/grader/course"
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
	needs := map[string]bool{}
	for _, e := range exercises {
		for _, language := range e.Accepted(only) {
			needs[language], needs[e.References.Prefer(language).Language] = true, true
			if len(e.Checkers) > 0 {
				needs[e.Checkers.Prefer(language).Language] = true
			}
		}
		for _, language := range e.Validator.Needs() {
			needs[language] = true
		}
		if e.Generator != nil {
			needs[e.Generator.Language] = true
		}
	}
	var setup strings.Builder
	for _, language := range slices.Sorted(maps.Keys(needs)) {
		reading := c.Lang(language).Reading
		setup.WriteString(reading.Setup)
		if packages := course.PackagesOf(exercises); len(packages) > 0 && reading.PackageSetup != nil {
			setup.WriteString(reading.PackageSetup(packages))
		}
	}
	return setup.String()
}
