package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

// gradingFlags are the flags of the commands that can grade other people's code.
type gradingFlags struct {
	command                     *cobra.Command
	course                      string
	seed                        int64
	allowTests, allowUnconfined bool
}

func addGradingFlags(command *cobra.Command) *gradingFlags {
	f, flags := &gradingFlags{command: command}, command.Flags()
	flags.StringVar(&f.course, "course", "", "grade against the course or pack at `SRC`: a folder, a zip, a git URL or \"builtin\"")
	flags.Int64Var(&f.seed, "seed", 0, "draw the generated inputs from seed `N`, not the course's")
	flags.BoolVar(&f.allowTests, "allow-tests", false, "also grade exercises of the kind \"tests\", whose results a solution can forge")
	flags.BoolVar(&f.allowUnconfined, "allow-unconfined", false, "grade even where a solution could read the answers, as in a throwaway container")
	return f
}

func (f *gradingFlags) options() grader.Options {
	options := grader.Options{AllowTests: f.allowTests, Progress: progress}
	if f.command.Flags().Changed("seed") {
		options.Seed = &f.seed
	}
	return options
}

// guardedGrader returns a grader of other people's code, unless that code could
// read the answers or the further secrets. A pack has no answers to keep.
func (f *gradingFlags) guardedGrader(ctx context.Context, c *course.Course, secrets ...string) (*grader.Grader, error) {
	options := f.options()
	options.Untrusted, options.Unconfined = true, f.allowUnconfined || c.Pack && len(secrets) == 0
	g, err := grader.New(c, options)
	if err != nil || options.Unconfined {
		return g, err
	}
	if !c.Pack { // a zip or a repository that it came from holds the answers too
		if info, err := os.Stat(f.course); err == nil && info.Mode().IsRegular() {
			secrets = append(secrets, f.course)
		}
		secrets = append(secrets, filepath.Join(f.course, "HEAD"))
	}
	if err := g.CheckSecrecy(ctx, secrets...); err != nil {
		g.Close()
		return nil, fmt.Errorf("%w\nGrade on Linux with Landlock, or as root with the course closed to other users; `etude doctor` shows what holds.\n"+
			"In a throwaway container, --allow-unconfined grades all the same", err)
	}
	return g, nil
}
