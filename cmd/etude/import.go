package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/etude/grader/importer"
)

func init() {
	command := &cobra.Command{
		Use: "import SRC", Short: "Add an Exercism track or ICPC problems to the course", GroupID: forInstructors, Args: cobra.ExactArgs(1),
		Long: "Import adds exercises to the course, and starts one if there is none. It overwrites nothing.\n\n" +
			"SRC is a folder, a zip or a git URL. It holds an Exercism track, an ICPC problem package, or several of those.",
		Example: `  etude import https://github.com/exercism/go --only lasagna,hamming
  etude import ../contest.zip`,
	}
	options := importer.Options{Progress: progress}
	command.Flags().StringSliceVar(&options.Only, "only", nil, "import only the exercises `ID,...`")
	command.RunE = func(command *cobra.Command, args []string) error {
		if isTerminal(os.Stderr) {
			options.Status = func(line string) { fmt.Fprint(os.Stderr, "\x1b[K", line, "\r") }
		}
		summary, err := importer.Import(command.Context(), ".", args[0], options)
		fmt.Print(summary)
		if err == nil && summary.AddedNothing() {
			return notPassed
		}
		return err
	}
	root.AddCommand(command)
}
