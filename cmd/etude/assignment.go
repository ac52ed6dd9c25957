package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/etude/grader/course"
)

// addAssignmentFlag gives a command the flag that chooseExercises reads.
func addAssignmentFlag(command *cobra.Command, verb string) {
	command.Flags().String("assignment", "", verb+" the exercises of [assignment.`NAME`] in course.toml")
}

// chooseExercises returns the assignment that was named, or else a nameless one of the ids.
func chooseExercises(command *cobra.Command, c *course.Course, ids []string) (course.Assignment, error) {
	name, _ := command.Flags().GetString("assignment")
	switch {
	case !command.Flags().Changed("assignment"):
		return course.Assignment{Exercises: ids}, nil
	case len(ids) > 0:
		return course.Assignment{}, errors.New("name either an assignment or exercises, not both")
	}
	return c.Assignment(name)
}

// choose is chooseExercises for a command that grades, which then allows what the assignment does.
func (f *gradingFlags) choose(c *course.Course, ids []string) (course.Assignment, error) {
	chosen, err := chooseExercises(f.command, c, ids)
	f.allowTests = f.allowTests || chosen.AllowTests
	return chosen, err
}
