package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader/class"
)

func init() {
	command := &cobra.Command{
		Use: "merge DIR... --out DIR", Short: "Join the shards of a class", GroupID: forInstructors, Args: cobra.MinimumNArgs(1),
		Long:    "Join the output folders of \"etude grade --shard K/N\" into what one run would have written.",
		Example: "  etude merge shards/* --out results",
	}
	results := addResultFlags(command)
	command.RunE = func(command *cobra.Command, dirs []string) error {
		shards, err := class.OpenShards(dirs)
		if err != nil {
			return fmt.Errorf("cannot merge:\n%w", err)
		}
		outcome, err := results.merge(command.Context(), shards)
		if err != nil {
			return err
		}
		return finish(outcome)
	}
	root.AddCommand(command)
}
