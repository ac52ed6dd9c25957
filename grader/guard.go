package grader

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/sandbox"
)

// NewGuarded returns a grader of other people's code, unless that code could read
// the answers or the further secrets. A pack has no answers to keep.
func NewGuarded(ctx context.Context, c *course.Course, options Options, secrets ...string) (*Grader, error) {
	options.Untrusted, options.Unconfined = true, options.Unconfined || c.Pack && len(secrets) == 0
	g, err := New(c, options)
	if err != nil || options.Unconfined {
		return g, err
	}
	g.Secrets = secrets
	found, err := g.Protections(ctx, secrets...)
	if err := cmp.Or(err, Refusal(found)); err != nil {
		g.Close()
		return nil, fmt.Errorf("%w\nGrade on Linux with Landlock, or as root with the course closed to other users; `etude doctor` shows what holds.\n"+
			"In a throwaway container, --allow-unconfined grades all the same", err)
	}
	return g, nil
}

// Protections tries what a solution could do in the sandbox. The secrets are
// paths that it must not read, beside the course and the cache.
func (g *Grader) Protections(ctx context.Context, secrets ...string) (_ []sandbox.Protection, err error) {
	secrets = slices.Concat(secrets, []string{g.Runner.Cache.Path("")}, answers(g.Course))
	for i := range secrets {
		if secrets[i], err = filepath.Abs(secrets[i]); err != nil {
			return nil, err
		}
	}
	readable := sandbox.Libraries
	for _, language := range g.Course.Languages {
		toolchain, _ := g.Runner.Builder(g.Course.Lang(language)).Toolchain(ctx) // a language that is lacking runs nothing
		readable = append(toolchain.Read, readable...)
	}
	return g.Runner.Sandbox.Probe(ctx, secrets, readable)
}

// probedExercises keeps the probe of a large course quick.
const probedExercises = 200

// answers returns places on disk that hold a course's answers.
func answers(c *course.Course) (paths []string) {
	if c.Dir == "" || c.Pack {
		return nil
	}
	if c.CopyOf != "" {
		paths = append(paths, c.CopyOf, filepath.Join(c.CopyOf, "HEAD"))
	}
	// The history holds them too, and the course may be part of a larger repository.
	for dir := range disk.Upwards(c.Dir) {
		paths = append(paths, filepath.Join(dir, ".git", "HEAD"))
	}
	for _, id := range lists.First(c.IDs, probedExercises) {
		for _, dir := range []string{"reference/" + id, "exercises/" + id + "/hidden"} {
			// A folder that cannot be listed may still give up a file by name.
			dir = filepath.Join(c.Dir, dir)
			entries, _ := os.ReadDir(dir)
			for _, entry := range entries {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}

// Refusal returns an error unless the protections keep the answers from a solution.
func Refusal(protections []sandbox.Protection) error {
	var lacking []string
	for _, p := range protections {
		switch {
		case p.Holds || !p.Secret:
		case p.Exposed != "":
			lacking = append(lacking, p.Name+" (it could open "+p.Exposed+")")
		default:
			lacking = append(lacking, p.Name)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return fmt.Errorf("this system cannot keep the answers from a solution: nothing stops it from %s", strings.Join(lacking, ", or from "))
}
