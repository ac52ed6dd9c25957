package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/watch"
)

func init() {
	command := &cobra.Command{Use: "list", Short: "Show the exercises, and which are done", GroupID: forStudents, Args: cobra.NoArgs}
	addWorkspaceFlags(command)
	command.ValidArgsFunction = cobra.NoFileCompletions
	command.RunE = func(command *cobra.Command, _ []string) error {
		ctx := command.Context()
		w, err := openWorkspace(command)
		if err != nil {
			return err
		}
		saved, err := w.Progress()
		warn(err)
		entries := w.Entries(ctx, saved)
		err = w.Regrade(ctx, entries, grader.Options{Progress: progress})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		warn(err)
		fmt.Print(watch.List(entries, saved.Current))
		for _, entry := range entries {
			if entry.Verdict == grader.Error {
				return fmt.Errorf("%s could not be graded; `etude check %[1]s` says why", entry.ID)
			}
		}
		return nil
	}
	root.AddCommand(command)
}
