package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/pack"
)

func init() {
	command := &cobra.Command{
		Use: "pack OUT", Short: "Write the students' edition, without the answers", GroupID: forInstructors, Args: cobra.ExactArgs(1),
		Long: "Pack writes a ready workspace with practice cases in place of the hidden tests.\n" +
			"OUT is a new folder, a folder with an earlier pack, or a name that ends in .zip.",
	}
	var options pack.Options
	flags := command.Flags()
	flags.StringVar(&options.Language, "lang", "", "pack only language `L`")
	flags.StringSliceVar(&options.Only, "only", nil, "pack only the exercises `ID,...`")
	addAssignmentFlag(command, "pack")
	flags.StringVar(&options.EtudeURL, "etude-url", "", "have the pack's CI workflow clone etude from the git `URL`")
	command.RunE = func(command *cobra.Command, args []string) error {
		c, err := fetch.OpenAbove(".")
		if err != nil {
			return err
		}
		chosen, err := chooseExercises(command, c, options.Only)
		if err != nil {
			return err
		}
		options.Only = chosen.Exercises
		g, err := grader.New(c, grader.Options{Progress: progress})
		if err != nil {
			return err
		}
		defer g.Close()
		told, err := pack.Write(command.Context(), g, args[0], options)
		fmt.Print(told)
		return err
	}
	root.AddCommand(command)
}
