package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func init() {
	command := &cobra.Command{
		Use: "reset ID", Short: "Start an exercise afresh", GroupID: forStudents, Args: oneExercise,
		Long: "Reset puts the stub back in place of your solution, which it first backs up.",
	}
	command.Flags().String("lang", "", "reset the file in language `L`")
	command.Flags().BoolP("yes", "y", false, "do not ask")
	command.ValidArgsFunction = completeIDs
	command.RunE = func(command *cobra.Command, args []string) error {
		w, e, err := openExercise(command, args)
		if err != nil {
			return err
		}
		solution := w.Read(e)
		if solution.Entry().Text != "" && !solution.IsUntouched() {
			if err := confirm(command, fmt.Sprintf("Replace %s with the stub? It is backed up first.", w.Shown(solution.Entry().Path))); err != nil {
				return err
			}
		}
		backup, err := w.Reset(e)
		if backup != "" {
			fmt.Println("Your version is kept as", w.Shown(backup))
		}
		if err == nil {
			fmt.Println(w.Shown(solution.Entry().Path), "is the stub again.")
		}
		return err
	}
	root.AddCommand(command)
}
