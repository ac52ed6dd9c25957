package grader

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/etude/grader/sandbox"
)

// Protections tries what a solution could do in the sandbox. The secrets are
// paths that it must not read, beside the course and the cache; exposed is one
// that it could.
func (g *Grader) Protections(ctx context.Context, secrets ...string) (found []sandbox.Protection, exposed string, err error) {
	secrets = append(secrets, filepath.Join(g.Runner.Cache.Dir, "entries"))
	if g.Course.Dir != "" && !g.Course.Pack {
		// The history holds the answers too, and the course may be part of a larger repository.
		for dir := g.Course.Dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			secrets = append(secrets, filepath.Join(dir, ".git", "HEAD"))
		}
		for _, id := range g.Course.IDs[:min(len(g.Course.IDs), 200)] {
			for _, dir := range []string{"reference/" + id, "exercises/" + id + "/hidden"} {
				// A folder that cannot be listed may still give up a file by name.
				dir = filepath.Join(g.Course.Dir, dir)
				entries, _ := os.ReadDir(dir)
				for _, entry := range entries {
					secrets = append(secrets, filepath.Join(dir, entry.Name()))
				}
			}
		}
	}
	for i := range secrets {
		if secrets[i], err = filepath.Abs(secrets[i]); err != nil {
			return nil, "", err
		}
	}
	readable := sandbox.Libraries
	for _, language := range g.Course.Languages {
		if builder, err := g.Runner.Language(g.Course, language); err == nil {
			toolchain, _ := builder.Toolchain(ctx) // a language that is lacking runs nothing
			readable = append(toolchain.Read, readable...)
		}
	}
	return g.Runner.Sandbox.Probe(ctx, secrets, readable)
}

// CheckSecrecy returns an error unless the answers can be kept from a solution.
func (g *Grader) CheckSecrecy(ctx context.Context, secrets ...string) error {
	found, exposed, err := g.Protections(ctx, secrets...)
	var lacking []string
	for _, protection := range found {
		if protection.Secret && !protection.Holds {
			lacking = append(lacking, protection.Name)
		}
	}
	if len(lacking) == 0 {
		return err
	}
	if exposed != "" {
		lacking[0] += " (it could open " + exposed + ")"
	}
	return fmt.Errorf("this system cannot keep the answers from a solution: nothing stops it from %s", strings.Join(lacking, ", or from "))
}
