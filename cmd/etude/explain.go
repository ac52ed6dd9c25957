package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/class"
)

func init() {
	command := &cobra.Command{
		Use: "explain STUDENT [ID] --out DIR", Short: "Show why a student lost points, hidden cases too", GroupID: forInstructors, Args: cobra.RangeArgs(1, 2),
		Long: "Run a student's code again as \"etude grade\" stored it in DIR, and show each failing case with its input,\n" +
			"answer and expected answer. It shows hidden cases, so it is for staff only. No grade changes.",
		Example: "  etude explain kpark change --out results/week1",
	}
	grading := addCourseFlags(command)
	out := command.Flags().String("out", "", "read the results in `DIR`")
	full := command.Flags().Bool("full", false, "shorten no input or answer")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *out == "" {
			return errors.New("--out DIR must say where the results are")
		}
		dispute, err := class.OpenDispute(*out, args[0], args[1:]...)
		if err != nil {
			return err
		}
		c, err := grading.classCourse()
		if err != nil {
			return err
		}
		options := grading.options()
		options.Seed, options.Reveal, options.AllowTests = &dispute.Seed, grader.RevealCases, true // what was graded was allowed
		if *full {
			options.Reveal = grader.RevealValues
		}
		g, err := grader.NewGuarded(command.Context(), c, options, dispute.Secret)
		if err != nil {
			return err
		}
		defer g.Close()
		told, err := dispute.Explain(command.Context(), g)
		fmt.Print(told)
		return err
	}
	root.AddCommand(command)
}
