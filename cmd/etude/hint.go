package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader/watch"
)

func init() {
	command := &cobra.Command{
		Use: "hint [ID]", Short: "Take the next hint", GroupID: forStudents, Args: cobra.MaximumNArgs(1),
		Long: "Hint shows one more hint each time, below those already taken.\nWith no ID it is for the exercise last watched.",
	}
	addWorkspaceFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		w, e, err := openExercise(command, args)
		if err != nil {
			return err
		}
		taken, err := w.NextHint(e)
		warn(err)
		for i := range taken {
			fmt.Print(watch.Hint(taken, i, len(e.Hints)))
		}
		if len(taken) == 0 {
			fmt.Println(e.ID, "has no hints.")
		}
		return nil
	}
	root.AddCommand(command)
}
