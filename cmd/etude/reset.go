package main

import (
	"fmt"
	"strings"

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
		var names, stubs []string
		for i, stub := range solution.Stubs() {
			names, stubs = append(names, w.Shown(solution.Files[i].Path)), append(stubs, w.Shown(stub.Path))
		}
		if strings.Join(solution.Texts(), "") != "" && !solution.IsUntouched() {
			if err := confirm(command, fmt.Sprintf("Replace %s with the stub? It is backed up first.", strings.Join(names, " and "))); err != nil {
				return err
			}
		}
		backup, err := w.Reset(e)
		if backup != "" {
			fmt.Println("Your version is kept as", w.Shown(backup))
		}
		for i := 0; i < len(stubs) && err == nil; i++ {
			fmt.Println(stubs[i], "is the stub again.")
		}
		return err
	}
	root.AddCommand(command)
}
