package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

func init() {
	command := &cobra.Command{
		Use: "init DIR", Short: "Make a workspace", GroupID: forStudents,
		Long: "Init makes DIR a workspace. Run again, it restores missing files and never overwrites your work.",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one folder for the workspace, as in `etude init practice`")
			}
			return nil
		},
	}
	var options workspace.Options
	command.Flags().StringVar(&options.Language, "lang", "", "solve the exercises in language `L`: "+strings.Join(languages.Full.Names(), ", ")+" or another of the course's")
	command.Flags().StringVar(&options.Course, "course", "", "take the course or pack at `SRC`: a folder, a zip, a git URL or \"builtin\"")
	command.RunE = func(command *cobra.Command, args []string) error {
		location, err := workspace.Find(".")
		if err != nil {
			return err
		}
		again := workspace.Is(args[0])
		if !again && options.Course == "" {
			options.Course = location.Course
		}
		w, changes, err := workspace.Create(command.Context(), args[0], options)
		if !again {
			changes.Added = nil
		}
		fmt.Print(changes)
		if err != nil {
			return err
		}
		dir := workspace.Shown(w.Dir)
		fmt.Printf("%s holds %s: %s in %s.\nGo into that folder and run `etude`.\n",
			dir, text.Line(w.Course.Title), text.Count(len(w.Course.IDs), "exercise"), w.Language)
		return nil
	}
	root.AddCommand(command)
}
