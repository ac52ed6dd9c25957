package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
)

const (
	seedUsage       = "draw the generated inputs from seed `N`, not the course's"
	allowTestsUsage = "also grade exercises of the kind \"tests\", whose results a solution can forge"
)

// gradingFlags are the flags of the commands that can grade other people's code.
type gradingFlags struct {
	command                     *cobra.Command
	course                      string
	seed                        int64
	allowTests, allowUnconfined bool
}

func addGradingFlags(command *cobra.Command) *gradingFlags {
	f, flags := addCourseFlags(command), command.Flags()
	flags.Int64Var(&f.seed, "seed", 0, seedUsage)
	flags.BoolVar(&f.allowTests, "allow-tests", false, allowTestsUsage)
	return f
}

// addCourseFlags adds only those that say where the course is, and how it is guarded.
func addCourseFlags(command *cobra.Command) *gradingFlags {
	f, flags := &gradingFlags{command: command}, command.Flags()
	flags.StringVar(&f.course, "course", "", "grade against the course or pack at `SRC`: a folder, a zip, a git URL or \"builtin\"")
	flags.BoolVar(&f.allowUnconfined, "allow-unconfined", false, "grade even where a solution could read the answers, as in a throwaway container")
	return f
}

func (f *gradingFlags) options() grader.Options {
	options := grader.Options{AllowTests: f.allowTests, Unconfined: f.allowUnconfined, Progress: progress}
	if f.command.Flags().Changed("seed") {
		options.Seed = &f.seed
	}
	return options
}

// classCourse opens the course that was named, or else the one around.
func (f *gradingFlags) classCourse() (*course.Course, error) {
	if f.course != "" {
		return fetch.Open(f.command.Context(), f.course)
	}
	c, err := fetch.OpenAbove(".")
	if errors.Is(err, fetch.ErrNoCourse) {
		err = errors.New("there is no course here; run this in the course's folder, or add --course SRC, such as --course builtin")
	}
	return c, err
}
