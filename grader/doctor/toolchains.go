package doctor

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// echoes are functions that return their argument. A further language has none,
// so its first program is only looked for.
var echoes = map[string]string{
	"go":     "package echo\n\nfunc Echo(n int) int { return n }\n",
	"python": "def echo(n):\n    return n\n",
}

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
	return found
}

func tryLanguage(ctx context.Context, g *grader.Grader, name string) (string, error) {
	toolchain, err := g.Runner.Builder(g.Course.Lang(name)).Toolchain(ctx)
	if err != nil || echoes[name] == "" {
		return toolchain.Path, err
	}
	described := toolchain.Version + ", " + toolchain.Path
	if err := tryEcho(ctx, g, name); err != nil {
		return "", fmt.Errorf("%s, is installed but does not work in the sandbox: %w", described, err)
	}
	return described, nil
}

// tryEcho takes the whole way that a solution takes.
func tryEcho(ctx context.Context, g *grader.Grader, name string) error {
	signature, err := value.ParseSignature("Echo(n int) int", "")
	if err != nil {
		return err
	}
	const n = int64(42)
	echo := lang.Source{Files: []lang.File{{Name: g.Course.FileName("echo", name), Text: echoes[name]}}, Signature: signature, Memory: int64(course.DefaultLimits.Memory)}
	echoed, err := g.Runner.Evaluate(ctx, g.Course.Lang(name), echo, run.Call{Time: 10 * time.Second, Output: 2000, Result: 100}, n)
	if err == nil && echoed != n {
		return fmt.Errorf("a function that returns its argument gave %v for %d", echoed, n)
	}
	return err
}
