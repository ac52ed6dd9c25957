package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader/workspace"
)

func init() {
	command := &cobra.Command{
		Use: "update [SRC]", Short: "Bring the workspace up to date with its course", GroupID: forStudents, Args: cobra.MaximumNArgs(1),
		Long: "Update brings everything up to date but the solutions that you have edited.\n\n" +
			"SRC is a newer pack, or where the course now is: a folder, a zip, a git URL or \"builtin\".\n" +
			"A pack with another assignment adds its exercises to those that you have.",
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		location, err := workspace.Find(".")
		if err == nil && !location.Exists && location.Course == "" {
			err = workspace.ErrNone
		} else if err == nil && !location.Exists {
			_, err = workspace.Start(command.Context(), location, "")
		}
		if err != nil {
			return err
		}
		var options workspace.Options
		if len(args) > 0 {
			options.Course = args[0]
		}
		w, changes, err := workspace.Create(command.Context(), location.Dir, options)
		fmt.Print(changes)
		switch {
		case err != nil:
		case w.Course.Pack && len(args) == 0:
			fmt.Println("The workspace matches its pack. To take in a newer one, run `etude update PACK`.")
		default:
			fmt.Println("The workspace is up to date.")
		}
		return err
	}
	root.AddCommand(command)
}
