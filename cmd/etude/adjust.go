package main

import (
	"github.com/spf13/cobra"

	"example.com/etude/grader/class"
)

func init() {
	command := &cobra.Command{
		Use: "adjust --out DIR", Short: "Apply DIR/adjustments.csv, without grading again", GroupID: forInstructors, Args: cobra.NoArgs,
		Long: "Write the results of \"etude grade\" again, with DIR/adjustments.csv as it is now. It needs neither the\n" +
			"course nor the submissions.\n\nThe file's columns are student, exercise (empty for the total), score (replaces),\n" +
			"add (2, -1.5 or -10%) and comment.",
		Example: "  etude adjust --out results/week1 --gradebook export.csv",
	}
	results := addResultFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		graded, err := class.OpenResults(results.out)
		if err != nil {
			return err
		}
		outcome, err := results.merge(command.Context(), graded)
		if err != nil {
			return err
		}
		outcome.Rewritten = true
		return finish(outcome)
	}
	root.AddCommand(command)
}
