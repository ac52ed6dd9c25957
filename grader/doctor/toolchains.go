package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
)

// toolchains tries each of the course's languages. Where none is needed by name,
// any one will do.
func toolchains(ctx context.Context, g *grader.Grader, needed []string) (found []Finding) {
	for _, name := range g.Course.Languages {
		described, err := tryLanguage(ctx, g, name)
		found = append(found, finding(name, described, err, slices.Contains(needed, name)))
	}
	if !slices.ContainsFunc(found, func(f Finding) bool { return f.Sound }) {
		for i := range found {
			found[i].Needed = true
		}
	}
	for _, name := range g.Course.Languages {
		if described, err := tryPackages(ctx, g, name); described != "" || err != nil {
			found = append(found, finding("packages", described, err, slices.Contains(needed, name)))
		}
	}
	return found
}

// tryPackages finds and imports those that the exercises in a language list.
func tryPackages(ctx context.Context, g *grader.Grader, language string) (string, error) {
	exercises, _ := g.Course.Exercises() // the finding on the course tells of a broken one
	var versions []string
	for _, e := range exercises {
		if !slices.Contains(e.Languages, language) {
			continue
		}
		found, err := g.Packages(ctx, e, language)
		if err != nil {
			return "", fmt.Errorf("%s: %w", e.ID, err)
		}
		versions = append(versions, found.Versions...)
	}
	return strings.Join(lists.SortedSet(versions), ", "), nil
}

// tryLanguage builds and runs the course's own code, of the first exercise that
// has the language.
func tryLanguage(ctx context.Context, g *grader.Grader, name string) (string, error) {
	toolchain, err := g.Runner.Builder(g.Course.Lang(name)).Toolchain(ctx)
	if err != nil {
		return "", err
	}
	described := toolchain.Version + ", " + toolchain.Path
	for _, id := range g.Course.IDs {
		e, err := g.Course.Exercise(id)
		if err != nil { // the finding on the course tells of it
			continue
		}
		if _, ok := e.Stubs.In(name); !ok {
			continue
		}
		if err := g.CheckMachine(ctx, e, name); err != nil {
			return "", fmt.Errorf("%s, is installed, but %s", described, course.Explain(err))
		}
		return described, nil
	}
	return described + "; not tried, as no exercise has it", nil
}
