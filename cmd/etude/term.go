package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader/class"
)

func init() {
	command := &cobra.Command{
		Use: "term DIR... --out DIR", Short: "Join the results of several assignments in one sheet", GroupID: forInstructors, Args: cobra.MinimumNArgs(1),
		Long:    "Join output folders of \"etude grade\" into term.csv, with a row for each student and a column for each assignment.",
		Example: "  etude term results/* --out term --gradebook export.csv",
	}
	var options class.TermOptions
	flags := command.Flags()
	flags.StringVar(&options.Out, "out", "", "write the sheets to `DIR`")
	flags.StringVar(&options.Gradebook, "gradebook", "", gradebookUsage)
	flags.StringArrayVar(&options.Columns, "column", nil, "the gradebook's column `NAME`, once for each folder; by default, each assignment's title")
	flags.StringVar(&options.Points, "points", "", pointsUsage)
	command.RunE = func(_ *cobra.Command, dirs []string) error {
		if err := checkResultFlags(options.Out, options.Gradebook, len(options.Columns) > 0 || options.Points != ""); err != nil {
			return err
		}
		told, failed, err := class.WriteTerm(dirs, options)
		if fmt.Print(told); failed {
			return fault
		}
		return err
	}
	root.AddCommand(command)
}
